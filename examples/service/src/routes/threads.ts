import { rewindFiles } from "@deep/middleware-file-history";
import type { Runs, ThreadInfo } from "@deep/runs";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import type { SignedIn } from "../tokens.js";
import { whereOf } from "./parse.js";
import type { ThreadDetails } from "./types.js";

export function threadRoutes(runs: Runs): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .get("/:name", async (context) => {
      const where = whereOf(context);
      const [info, pending, usage] = await Promise.all([runs.get(where), runs.unlogged(where), runs.usage(where)]);
      const undo = hasEnded(info) && (await rewindFiles(runs.agent, await runs.configOf(where), { dryRun: true }));
      return context.json({
        status: info?.status,
        title: info?.title,
        error: info?.error?.message,
        unanswered: info?.interrupts.map(({ id }) => id) ?? [],
        pending,
        undoable: undo ? [...undo.restored, ...undo.conflicts] : [],
        totalTokens: usage.totalTokens,
        cost: usage.cost,
      } satisfies ThreadDetails);
    })
    .post("/:name/undo", async (context) => {
      const where = whereOf(context);
      const info = await runs.get(where);
      if (!info) throw new HTTPException(404, { message: "You have no such thread." });
      if (!hasEnded(info))
        throw new HTTPException(409, { message: "Let the run finish, or stop it, before you undo." });
      return context.json(await rewindFiles(runs.agent, await runs.configOf(where)));
    });
}

function hasEnded(info: ThreadInfo | undefined): boolean {
  return info?.status === "done" || info?.status === "stopped" || info?.status === "failed";
}
