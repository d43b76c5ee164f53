import type { Runs } from "@deep/runs";
import { createHandler } from "@deep/server";
import type { BaseStore } from "@langchain/langgraph";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { fileRoutes } from "./routes/files.js";
import { pageRoutes } from "./routes/page.js";
import { plainRoutes } from "./routes/plain.js";
import { threadRoutes } from "./routes/threads.js";
import type { Session } from "./routes/types.js";
import { requireUser, type SignedIn } from "./tokens.js";

interface AppOptions {
  runs: Runs;
  store: BaseStore;
  /** Checks the users' tokens. */
  secret: string;
  model: string | undefined;
}

/** Should a model's text ever become markup, it could still run nothing and load nothing from elsewhere. */
const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'"],
  connectSrc: ["'self'"],
  imgSrc: ["data:"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

export function createApp({ runs, store, secret, model }: AppOptions): Hono<SignedIn> {
  const users = new WeakMap<Request, string>();
  const handler = createHandler({ runs, authenticate: (request) => users.get(request) });

  return new Hono<SignedIn>()
    .use(secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }))
    .route("/", pageRoutes())
    .use(requireUser(secret))
    .all("/api/agent/*", ({ req, var: { userId } }) => {
      users.set(req.raw, userId);
      return handler(req.raw);
    })
    .get("/api/session", (context) => context.json({ userId: context.var.userId, model } satisfies Session))
    .route("/api/threads", threadRoutes(runs))
    .route("/api/files", fileRoutes(store))
    .route("/threads", plainRoutes(runs));
}
