import type { DeepAgent } from "@deep/agent";
import { DeepError, encodeName, errorMessage } from "@deep/core";
import type { BaseMessage } from "@langchain/core/messages";
import { Command, isInvalidResume, isUnknownInterruptError } from "@langchain/langgraph";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { jwt } from "hono/jwt";
import { streamSSE } from "hono/streaming";
import { z } from "zod";

const MAX_BODY_BYTES = 1024 * 1024;

const claims = z.object({ sub: z.string().min(1).max(128), exp: z.number() });
const threadName = z.string().regex(/^[\w-]{1,64}$/, "A thread's name has up to 64 letters, digits, - and _");
/** With an `id`, a message that is sent twice runs once. */
const message = z.strictObject({ text: z.string().min(1), id: z.string().min(1).max(128).optional() });
const approval = z.strictObject({ id: z.string().regex(/^[0-9a-f]{32}$/), decisions: z.array(z.unknown()) });

type Config = { configurable: { thread_id: string; user_id: string } };

export function createApp(agent: DeepAgent, tokenSecret: string): Hono {
  const app = new Hono();
  app.use(jwt({ secret: tokenSecret, alg: "HS256" }), bodyLimit({ maxSize: MAX_BODY_BYTES }));

  app.get("/threads/:name", async (context) => {
    const { values, tasks, createdAt } = await agent.getState(configOf(context));
    if (!createdAt) throw new HTTPException(404, { message: "You have no such thread." });
    const messages = values.messages.map(({ type, text }: BaseMessage) => ({ type, text }));
    const approvals = tasks.flatMap(({ interrupts }) => interrupts).map(({ id, value }) => ({ id, ...value }));
    return context.json({ messages, approvals, stopReason: values.stopReason });
  });

  app.post("/threads/:name/messages", async (context) => {
    const { text, id } = parse(message, await context.req.json().catch(() => undefined));
    // The prefix keeps a client from naming, and so replacing, a message that is not its own.
    return streamRun(context, { messages: [{ role: "user", content: text, id: id && `user-${id}` }] });
  });

  app.post("/threads/:name/approvals", async (context) => {
    const { id, decisions } = parse(approval, await context.req.json().catch(() => undefined));
    return streamRun(context, new Command({ resume: { [id]: { decisions } } }));
  });

  app.post("/threads/:name/resume", (context) => streamRun(context, null));

  /** The run goes on if the client leaves, and the thread has its result. */
  function streamRun(context: Context, input: Parameters<DeepAgent["stream"]>[0]): Response {
    const config = configOf(context);
    return streamSSE(context, async (stream) => {
      const send = (event: string, data: unknown): Promise<void> =>
        stream.writeSSE({ event, data: JSON.stringify(data) });
      try {
        let stopReason: string | undefined;
        for await (const [mode, chunk] of await agent.stream(input, {
          ...config,
          streamMode: ["messages", "values"],
        })) {
          if (mode === "values") {
            stopReason = chunk.stopReason;
            for (const { id, value } of chunk.__interrupt__ ?? []) await send("approval", { id, ...value });
          } else if (chunk[0].type === "ai" && chunk[0].text) {
            await send("text", chunk[0].text);
          }
        }
        await send("end", { stopReason });
      } catch (error) {
        await send("error", describe(error));
      }
    });
  }

  return app;
}

/** The user comes from the checked token alone, and is part of the thread's id: nobody can name another's thread. */
function configOf(context: Context): Config {
  const { data } = claims.safeParse(context.get("jwtPayload"));
  if (!data) throw new HTTPException(401, { message: "The token needs sub and exp." });
  const name = parse(threadName, context.req.param("name"));
  return { configurable: { user_id: data.sub, thread_id: `${encodeName(data.sub)}/${name}` } };
}

function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (error) throw new HTTPException(400, { message: z.prettifyError(error) });
  return data;
}

/** A client hears what it can put right. Anything else may hold our secrets, and goes to our log. */
function describe(error: unknown): { code: string; message: string } {
  if (isInvalidResume(error)) return { code: "invalid_decisions", message: errorMessage(error) };
  if (isUnknownInterruptError(error)) return { code: "nothing_to_resume", message: errorMessage(error) };
  if (error instanceof DeepError && ["thread_busy", "nothing_to_resume"].includes(error.code)) {
    return { code: error.code, message: error.message };
  }
  console.error(error);
  return { code: "run_failed", message: "The run failed. POST to /resume to go on from its last good step." };
}
