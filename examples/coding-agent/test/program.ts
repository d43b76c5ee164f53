import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "#support/bundle.js";
import { type Provider, startProvider } from "#support/providers.js";
import { onTestFinished } from "vitest";

type Script = Parameters<typeof startProvider>[1];

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const SLOW = { timeout: 180_000 };
export const AS_NPM_START = ["--import", "tsx", here("../src/main.ts")];
export const BUNDLED = [await bundle(new URL("../src/main.ts", import.meta.url))];

export const fix = {
  name: "edit_file",
  args: {
    file_path: "/src/cart.js",
    old_string: "sum - discountPercent",
    new_string: "Math.round(sum * (1 - discountPercent / 100))",
  },
};
export const execute = (command: string) => ({ name: "execute", args: { command } });

export function start(args: string[] = [], env = {}, program = BUNDLED) {
  const child = spawn(process.execPath, [...program, ...args], {
    cwd: here("../../.."),
    env: { PATH: process.env.PATH, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  const stdout: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  child.stdout.on("data", (chunk) => stdout.push(chunk));
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  const finish = (input = "") => (child.stdin.end(input), ended);
  return { child, ended, finish, stdout: () => Buffer.concat(stdout).toString() };
}

export async function serve(provider: Provider, script: Script) {
  const server = await startProvider(provider, script);
  onTestFinished(() => server.close());
  return server;
}

/** A copy of the sample project, and the means to run the agent on it with a model on loopback. */
export async function project(script: Script, provider: Provider = "openai") {
  const home = mkdtempSync(join(tmpdir(), "deep-coder-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const dir = join(home, "project");
  cpSync(here("../fixtures/project"), dir, { recursive: true });
  const server = await serve(provider, script);
  const env = {
    DEEP_HOME: home,
    DEEP_MODEL: `${provider}:local`,
    [`${provider.toUpperCase()}_BASE_URL`]: `${server.url}/v1`,
  };
  return {
    home,
    dir,
    env,
    server,
    run: (...flags: string[]) => start(["--dir", dir, ...flags], env),
    cart: () => readFileSync(join(dir, "src/cart.js"), "utf8"),
    /** The texts of this role in the latest request. */
    sent: (role: string) =>
      server.requests.at(-1)!.messages.flatMap((each) => (each.role === role ? [each.content] : [])),
  };
}
