import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";

type Handler = (request: Request) => Promise<Response>;

export const inHono = (handler: Handler) => new Hono().all("/api/agent/*", (context) => handler(context.req.raw));

export const inNode = (handler: Handler) => createAdaptorServer({ fetch: handler });
