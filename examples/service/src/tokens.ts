import { randomBytes } from "node:crypto";
import type { Lock } from "@deep/core";
import type { BaseStore } from "@langchain/langgraph";
import type { MiddlewareHandler } from "hono";
import { every } from "hono/combine";
import { HTTPException } from "hono/http-exception";
import { jwt, sign } from "hono/jwt";
import { z } from "zod";

const DAY_SECONDS = 86_400;
const LOCK_TIMEOUT_MS = 30_000;

const claims = z.object({ sub: z.string().min(1).max(128), exp: z.number() });

export interface SignedIn {
  Variables: { userId: string };
}

/** The user comes from the checked token alone. It is no cookie, so another site's page cannot send it. */
export function requireUser(secret: string): MiddlewareHandler<SignedIn> {
  return every(jwt({ secret, alg: "HS256" }), async (context, next) => {
    const { data } = claims.safeParse(context.get("jwtPayload"));
    if (!data) throw new HTTPException(401, { message: "The token needs sub and exp." });
    context.set("userId", data.sub);
    await next();
  });
}

/** A random secret that outlasts a restart, so that an open page stays signed in. Copies that start together agree on it. */
export async function keptSecret({ store, lock }: { store: BaseStore; lock: Lock }): Promise<string> {
  const lease = await lock.acquire("service:token-secret", { timeoutMs: LOCK_TIMEOUT_MS });
  if (!lease) throw new Error("Another copy holds the lock on the token secret. Start again, or set TOKEN_SECRET.");
  try {
    const kept = await store.get(["service"], "token-secret");
    if (kept) return kept.value.secret;
    const secret = randomBytes(32).toString("hex");
    await store.put(["service"], "token-secret", { version: 1, secret });
    return secret;
  } finally {
    await lease.release();
  }
}

export function demoToken(secret: string): Promise<string> {
  return sign({ sub: "demo", exp: Math.floor(Date.now() / 1000) + DAY_SECONDS }, secret);
}
