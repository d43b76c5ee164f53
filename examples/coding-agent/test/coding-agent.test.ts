import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { expect, test, vi } from "vitest";
import { AS_NPM_START, execute, fix, project, serve, SLOW, start } from "./program.js";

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
    const { dir, run, server, cart } = await project([
      { calls: [fix] },
      "Refused.",
      { calls: [fix, save] },
      "Done.",
      { calls: [{ name: "read_file", args: note }] },
      "Read.",
    ]);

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

test("SIGTERM stops the run and leaves, although the input is still open", SLOW, async () => {
  const { run, server } = await project([{ hangs: true }]);
  const { child, ended } = run();
  child.stdin.write("Go\nAnd then this\n");
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), { timeout: 120_000 });

  child.kill("SIGTERM");

  expect(await ended).toMatchObject({ code: 1, output: expect.stringContaining("The thread is kept") });
  expect(server.requests).toHaveLength(1);
});

test("a reader that leaves early gets no stack trace", SLOW, async () => {
  const { child, ended } = (await project(["Done."])).run("-p", "Go");

  child.stdout.destroy();

  expect(await ended).toMatchObject({ code: 0, output: expect.not.stringContaining("EPIPE") });
});

test("a task without its quotes is refused, with the way to give it", SLOW, async () => {
  const { ended } = (await project([])).run("-p", "fix", "it");

  expect(await ended).toMatchObject({ code: 1, output: expect.stringContaining('-p "TEXT"') });
});

test("a run that ends early says why in plain words", SLOW, async () => {
  const { run } = await project([{ text: "One, two, thr", cutOff: true }]);

  expect((await run().finish("Count\n")).output).toContain("The model's reply was cut off at its length limit.");
});

test("a command never reaches the model, and a message that begins with a path does", SLOW, async () => {
  const { run, sent } = await project(() => "Seen.");

  const { code, output } = await run().finish("/help\n/udno\n/continue\n/src/cart.js is wrong\n/test is short\n");

  expect(output).toMatch(/\/compact[^]*There is no command \/udno\.[^]*No run was cut short/);
  expect(sent("user")).toEqual(["/src/cart.js is wrong", "/test is short"]);
  expect(code).toBe(1);
});

test("/compact takes instructions, and /cost counts the whole thread, at given prices only", SLOW, async () => {
  const usage = { inputTokens: 1000, outputTokens: 100 };
  const { run, home, server } = await project(() => ({ text: "The user counted.", usage }));

  const { output } = await run().finish("One\nTwo\n/compact keep the numbers\n/cost\n");

  expect(JSON.stringify(server.requests[2])).toContain("keep the numbers");
  expect(output).toMatch(/a summary in place of \d messages\.\nlocal: 3,000 tokens in, 300 out\nA price is missing/);
  expect(output).not.toContain("$");

  const prices = { local: { inputPerMillion: 10, outputPerMillion: 100 } };
  writeFileSync(join(home, "settings.json"), JSON.stringify({ prices }));
  expect((await run("--resume").finish("/cost\n")).output).toContain("This thread has cost $0.0600");
});

test("-p --json prints only JSON, never waits, and its exit code tells how the task ended", SLOW, async () => {
  const ask = { name: "ask_user", args: { question: "Which way?" } };
  const note = { name: "write_file", args: { file_path: "/.agent/scratch/plan.md", content: "Plan." } };
  const { run, home } = await project([
    { calls: [note, execute("echo a && printf b")] },
    "Done.",
    { calls: [fix, ask] },
    "I could not.",
    { status: 400, message: "No such model." },
  ]);
  writeFileSync(join(home, "settings.json"), JSON.stringify({ allow: ["echo *"] }));
  async function once(...flags) {
    // The input stays open, as it does under many scripts.
    const { ended, stdout } = run("-p", "Go", "--json", ...flags);
    return { code: (await ended).code, ...JSON.parse(stdout()) };
  }

  expect(await once("--allow", "printf b")).toMatchObject({ code: 0, status: "done", answer: "Done.", refused: [] });
  expect(await once()).toMatchObject({ code: 2, status: "needs_person", refused: [fix, ask] });
  expect(await once()).toMatchObject({ code: 1, status: "failed", error: expect.stringContaining("No such model.") });
  expect(await once("--allow", "a | b")).toMatchObject({ code: 1, error: expect.stringContaining("a | b") });
});

test("--acp serves an editor, which is asked before a change", SLOW, async () => {
  const { dir, env, cart } = await project([{ calls: [fix] }, "Fixed."]);
  const { child, finish, stdout } = start(["--acp"], { ...env, DEEP_CONTEXT_TOKENS: "100000" });
  const [asked, updates] = [[], []];
  const { agent } = acp
    .client({ name: "test" })
    .onRequest("session/request_permission", ({ params }) => {
      asked.push({ toolCall: params.toolCall, cart: cart() });
      return { outcome: { outcome: "selected", optionId: params.options[0].optionId } };
    })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));

  await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION });
  const { sessionId } = await agent.request("session/new", { cwd: dir, mcpServers: [] });
  const { stopReason } = await agent.request("session/prompt", {
    sessionId,
    prompt: [{ type: "text", text: "Fix it" }],
  });

  expect(stopReason).toBe("end_turn");
  expect(asked).toMatchObject([{ toolCall: { kind: "edit" }, cart: expect.not.stringContaining("Math.round") }]);
  expect(cart()).toContain("Math.round");
  const said = updates.filter(({ sessionUpdate }) => sessionUpdate === "agent_message_chunk");
  expect(said.map(({ content }) => content.text).join("")).toBe("Fixed.");
  expect((await finish()).code).toBe(0);
  for (const line of stdout().trimEnd().split("\n")) expect(JSON.parse(line)).toMatchObject({ jsonrpc: "2.0" });
});
