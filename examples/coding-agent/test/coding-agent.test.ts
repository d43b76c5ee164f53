import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "#support/bundle.js";
import { startProvider } from "#support/providers.js";
import { expect, onTestFinished, test, vi } from "vitest";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const fix = {
  name: "edit_file",
  args: {
    file_path: "/src/cart.js",
    old_string: "sum - discountPercent",
    new_string: "Math.round(sum * (1 - discountPercent / 100))",
  },
};
const SLOW = { timeout: 180_000 };

const AS_NPM_START = ["--import", "tsx", here("../src/main.ts")];
const BUNDLED = [await bundle(new URL("../src/main.ts", import.meta.url))];

function start(args: string[] = [], env = {}, program = BUNDLED) {
  const child = spawn(process.execPath, [...program, ...args], {
    cwd: here("../../.."),
    env: { PATH: process.env.PATH, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  return { child, finish: (input = "") => (child.stdin.end(input), ended) };
}

async function serve(provider, script) {
  const server = await startProvider(provider, script);
  onTestFinished(() => server.close());
  return server;
}

/** A copy of the sample project, and the means to run the agent on it with a model on loopback. */
async function project(script, provider = "openai") {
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
  return { dir, server, run: (...flags) => start(["--dir", dir, ...flags], env) };
}

test(
  "with no model, the tour says that it is scripted, goes through every part, and mends the project",
  SLOW,
  async () => {
    const { code, output } = await start([], {}, AS_NPM_START).finish();

    expect(output).toMatch(
      /SCRIPTED[^]*\[>\] See the test fail[^]*1 failed[^]*Round a price once[^]*rate_limit[^]*- {2}return sum - discountPercent;[^]*0 failed[^]*tokens in[^]*the tests pass/,
    );
    expect(output).not.toContain("\x1b");
    expect(code).toBe(0);
  },
);

test("real clients drive the tour, and the second provider takes over from the first", SLOW, async () => {
  const anthropic = await serve("anthropic", [
    { calls: [{ name: "read_file", args: { file_path: "/src/cart.js" } }] },
    { status: 429 },
  ]);
  const openai = await serve("openai", [
    { calls: [fix, { name: "execute", args: { command: "npm test" } }] },
    "Fixed.",
  ]);
  const urls = { ANTHROPIC_BASE_URL: anthropic.url, OPENAI_BASE_URL: `${openai.url}/v1` };

  const { code, output } = await start([], {
    ...urls,
    DEEP_MODEL: "anthropic:claude-sonnet-4-6,openai:gpt-4o",
    ANTHROPIC_API_KEY: "test-key",
  }).finish();

  expect(output).toMatch(/Fixed\.[^]*the tests pass/);
  expect(output).not.toContain("SCRIPTED");
  expect(JSON.stringify(anthropic.requests[0].system)).toMatch(/code-review[^]*git-commit[^]*whole cents/);
  expect([code, ...anthropic.refusals, ...openai.refusals]).toEqual([0]);
});

test("a missing key gets a fix in one line", SLOW, async () => {
  expect(await start([], { DEEP_MODEL: "anthropic:claude-sonnet-4-6" }).finish()).toEqual({
    code: 1,
    output: "anthropic:claude-sonnet-4-6 needs a key. Run: export ANTHROPIC_API_KEY=your-key\n",
  });
});

test(
  "without a terminal a change is shown and refused; with --yes it lands, and documents outlast the thread",
  SLOW,
  async () => {
    const note = { file_path: "/.agent/documents/note.md" };
    const save = { name: "write_file", args: { ...note, content: "Round once." } };
    const { dir, run, server } = await project([
      { calls: [fix] },
      "Refused.",
      { calls: [fix, save] },
      "Done.",
      { calls: [{ name: "read_file", args: note }] },
      "Read.",
    ]);
    const cart = () => readFileSync(join(dir, "src/cart.js"), "utf8");

    expect((await run().finish("Fix it\n")).output).toMatch(/\+ {2}return Math.round[^]*no terminal/);
    expect(cart()).not.toContain("Math.round");

    await run("--yes").finish("Fix it\n");
    await run().finish("What did you note?\n");

    expect(cart()).toContain("Math.round");
    expect(JSON.stringify(server.requests.at(-1)?.messages.at(-1))).toContain("Round once.");
    expect(existsSync(join(dir, ".agent"))).toBe(false);
  },
);

test.each(["openai", "ollama"])(
  "on %s, Ctrl-C stops the run and keeps the thread, and --resume goes on with it",
  SLOW,
  async (provider) => {
    const { run, server } = await project(["Noted.", { hangs: true }, "It was 42."], provider);
    const first = run();
    first.child.stdin.write("The number is 42\nWhat was it?\n");
    await vi.waitFor(() => expect(server.requests).toHaveLength(2), { timeout: 120_000 });

    first.child.kill("SIGINT");

    expect(await first.finish()).toMatchObject({ code: 0, output: expect.stringContaining("The thread is kept") });
    expect((await run("--resume").finish("/continue\n")).output).toMatch(/cut short[^]*It was 42\./);
    expect(server.requests[2].messages.filter(({ role }) => role !== "system").map(({ content }) => content)).toEqual([
      "The number is 42",
      "Noted.",
      "What was it?",
    ]);
  },
);

test("/continue shows the command that it runs again", SLOW, async () => {
  const command = "test -e started || { touch started; sleep 100; }";
  const { run, dir } = await project([{ calls: [{ name: "execute", args: { command } }] }, "Finished."]);
  const first = run("--yes");
  first.child.stdin.write("Go\n");
  await vi.waitFor(() => expect(existsSync(join(dir, "started"))).toBe(true), { timeout: 120_000 });
  first.child.kill("SIGINT");
  await first.finish();

  expect((await run("--resume", "--yes").finish("/continue\n")).output).toMatch(/> execute test -e[^]*Finished\./);
});

test("a run that ends early says why in plain words", SLOW, async () => {
  const { run } = await project([{ text: "One, two, thr", cutOff: true }]);

  expect((await run().finish("Count\n")).output).toContain("The model's reply was cut off at its length limit.");
});
