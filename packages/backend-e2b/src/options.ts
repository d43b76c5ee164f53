import { checkOptions, normalizePath } from "@deep/core";
import type { ConnectionOpts } from "e2b";
import { z } from "zod";

export interface E2BSandboxOptions {
  /** Default `E2B_API_KEY`. */
  apiKey?: string;
  /** Default "base". It must have bash and GNU coreutils. */
  template?: string;
  /** The sandbox's folder that the agent sees as "/". Default "/home/user/workspace". */
  rootDir?: string;
  /** How long a sandbox lasts after its last use. Default 15 minutes. */
  lifetimeMs?: number;
  /** What happens at the end of that time, and on `close`. "pause" keeps the files. Default "kill". */
  onIdle?: "kill" | "pause";
  /** What commands may reach: nothing (the default), everything, or these domains, addresses and CIDR ranges. */
  allowNetwork?: boolean | readonly string[];
  /** For a command that brings no timeout of its own. Default two minutes. */
  timeoutMs?: number;
  /** How much of a command's output is kept: half from its start, and half from its end. Default 1 MiB. */
  maxOutputBytes?: number;
  /** Variables for commands. */
  env?: Record<string, string>;
  /** Keeps apart programs that share an E2B team and could have the same thread ids. Default "default". */
  namespace?: string;
  /** Passed to the SDK. */
  connection?: Pick<ConnectionOpts, "domain" | "apiUrl" | "sandboxUrl" | "requestTimeoutMs" | "retries" | "proxy">;
}

export type Settings = Required<Omit<E2BSandboxOptions, "apiKey" | "connection">> & { connection: ConnectionOpts };

/** No E2B plan lets a sandbox run for longer than a day. */
export const durationMs = z.number().positive().max(86_400_000).optional();
const text = z.string().min(1).optional();

const optionsSchema = z.strictObject({
  apiKey: text,
  template: text,
  rootDir: z.string().startsWith("/").optional(),
  lifetimeMs: durationMs,
  onIdle: z.enum(["kill", "pause"]).optional(),
  allowNetwork: z.union([z.boolean(), z.array(z.string().min(1))], "Expected true, false or a list").optional(),
  timeoutMs: durationMs,
  maxOutputBytes: z
    .int()
    .min(2)
    .max(64 * 1024 * 1024)
    .optional(),
  env: z.record(z.string(), z.string()).optional(),
  namespace: text,
  connection: z
    .strictObject({
      domain: text,
      apiUrl: text,
      sandboxUrl: text,
      proxy: text,
      requestTimeoutMs: durationMs,
      retries: z.int().min(0).optional(),
    })
    .optional(),
});

export function toSettings(options: E2BSandboxOptions): Settings {
  checkOptions("E2BSandboxBackend", optionsSchema, options);
  return {
    template: options.template ?? "base",
    rootDir: normalizePath(options.rootDir ?? "/home/user/workspace"),
    lifetimeMs: options.lifetimeMs ?? 900_000,
    onIdle: options.onIdle ?? "kill",
    allowNetwork: options.allowNetwork ?? false,
    timeoutMs: options.timeoutMs ?? 120_000,
    maxOutputBytes: options.maxOutputBytes ?? 1024 * 1024,
    env: options.env ?? {},
    namespace: options.namespace ?? "default",
    connection: { ...options.connection, apiKey: options.apiKey },
  };
}
