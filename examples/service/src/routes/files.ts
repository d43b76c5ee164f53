import { basename } from "node:path/posix";
import { StoreBackend } from "@deep/backend-store";
import { BackendError, INTERNAL_ROOT, isWithin, normalizePath } from "@deep/core";
import type { BaseStore } from "@langchain/langgraph";
import { create as attachment } from "content-disposition";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import type { SignedIn } from "../tokens.js";
import { parse } from "./parse.js";
import { MAX_UPLOAD_MIB, type StoredFile } from "./types.js";

const filePath = z.string().min(1).max(1024);

/** The files that the user's agent works on. */
export function fileRoutes(store: BaseStore): Hono<SignedIn> {
  const backend = new StoreBackend({ store });
  const filesOf = (context: Context<SignedIn>): StoreBackend => backend.forUser(context.var.userId);
  const limit = bodyLimit({
    maxSize: MAX_UPLOAD_MIB * 1024 * 1024,
    onError: (context) => context.text(`A file may have ${MAX_UPLOAD_MIB} MiB.`, 413),
  });

  return new Hono<SignedIn>()
    .get("/", async (context) => {
      const files: StoredFile[] = [];
      for await (const { path, type, size = 0 } of filesOf(context).list("/", { recursive: true })) {
        if (type === "file" && !isWithin(path, INTERNAL_ROOT)) files.push({ path, size });
      }
      return context.json(files.toSorted((a, b) => a.path.localeCompare(b.path)));
    })
    .get("/content", async (context) => {
      const path = pathOf(context);
      const { bytes } = await filesOf(context).read(path);
      // A model may have written it, so no browser is to show it as a page.
      const headers = { "content-type": "application/octet-stream", "content-disposition": attachment(basename(path)) };
      return new Response(Buffer.from(bytes), { headers });
    })
    .put("/content", limit, async (context) => {
      await filesOf(context).write(pathOf(context), new Uint8Array(await context.req.arrayBuffer()), {
        ifVersion: null,
      });
      return context.body(null, 201);
    })
    .onError((error, context) => {
      if (!(error instanceof BackendError) || error.code === "unavailable") throw error;
      if (error.code === "conflict")
        return context.text(`You have a file ${error.path} already. Rename this one.`, 409);
      return context.text(error.message, error.code === "not_found" ? 404 : 400);
    });
}

function pathOf(context: Context): string {
  const path = normalizePath(parse(filePath, context.req.query("path")));
  if (isWithin(path, INTERNAL_ROOT)) throw new HTTPException(400, { message: `${INTERNAL_ROOT} is the agent's own.` });
  return path;
}
