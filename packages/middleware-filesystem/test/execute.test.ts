import { CompositeBackend } from "@deep/backend-composite";
import { createDeepAgent } from "@deep/agent";
import { scriptedModel } from "@deep/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { BACKENDS, edit, execute, glob, play, read, write } from "./helpers.js";

test("a command sees earlier writes, later reads see its own, and its output streams", async () => {
  const turn = [write("/a", "one"), { ...execute("cat a; echo two > a; exit 3"), id: "run" }, read("/a")];

  const { texts, events } = await play([turn], { backend: BACKENDS.subprocess() });

  expect(texts.slice(1)).toEqual(["one\n[Exit code 3]", "1\ttwo"]);
  expect(events).toMatchObject([{ type: "command_output", toolCallId: "run", text: "one" }]);
});

test("the model is told how paths map, and paths that commands print work and keep their order", async () => {
  const shell = BACKENDS.subprocess();
  const { root } = shell.shell;
  const backend = new CompositeBackend(shell, { "/memories/": BACKENDS.store() });

  const { texts, requests } = await play(
    [[write(`${root}/d/a`, "1"), edit("/d/a", "1", "2"), read(`${root}/d/a`), glob(`${root}/d/*`)]],
    { backend },
  );

  expect(texts).toEqual(["Wrote 1 byte to /d/a.", "Edited /d/a at line 1.", "1\t2", "/d/a"]);
  expect(requests[0].system).toContain(`Commands start in ${root}`);
  expect(requests[0].system).toContain("Only the file tools can reach /memories");
});

test("a root named like a folder in it takes both spellings", async () => {
  const backend = Object.assign(BACKENDS.disk(), { shell: { root: "/app" } });
  const files = { "/app/inner": "inner", "/outer": "outer" };

  const { texts } = await play(
    [[read("/app/inner"), read("/app/app/inner"), read("/app/outer"), write("/app/new", "")]],
    { backend, files },
  );

  expect(texts).toEqual(["1\tinner", "1\tinner", "1\touter", "Wrote 0 bytes to /app/new."]);
});

test("a timeout is a result", async () => {
  const { texts } = await play([execute("sleep 300", { timeout: 0.2 })], { backend: BACKENDS.subprocess() });

  expect(texts[0]).toMatch(/^\[The command ran out of time/);
});

test("a flood of output is bounded in the events and in the result, which keeps its end", async () => {
  const { texts, events } = await play([execute("yes | head -c 20000000; echo last")], {
    backend: BACKENDS.subprocess(),
  });

  expect(events.map(({ text }) => text).join("").length).toBeLessThan(1_000_100);
  expect(texts[0].length).toBeLessThan(81_000);
  expect(texts[0]).toMatch(/last\n\[The middle of the output was dropped.*\n\[Exit code 0\]$/);
});

test("`cwd` is where the command runs, however it is spelled", async () => {
  const backend = BACKENDS.subprocess();
  const files = { "/dist/keep": "", "/it's $HOME/dist/old": "", "/-/a": "" };
  const script = [
    execute("rm -r dist", { cwd: "it's $HOME" }),
    execute("# A comment\nls", { cwd: `${backend.shell.root}/-` }),
  ];

  const { texts, stored } = await play(script, { backend, files });

  expect(texts).toEqual(["[Exit code 0]", "a\n[Exit code 0]"]);
  expect(Object.keys(stored)).toEqual(["/dist/keep", "/-/a"]);
});

test.each([
  [{ cwd: "missing" }, "cwd must be a directory in the workspace, and /missing is not"],
  [{ cwd: "/file" }, "cwd must be a directory"],
  [{ cwd: "/memories" }, "only the file tools can reach /memories"],
  [{ cwd: ".." }, ".."],
  [{ timeout: 3601 }, "unless background is set"],
])("with %j nothing runs", async (options, reason) => {
  const backend = new CompositeBackend(BACKENDS.subprocess(), { "/memories/": BACKENDS.store() });

  const { texts, stored } = await play([execute("rm file", options)], { backend, files: { "/file": "" } });

  expect([texts[0].startsWith("! "), texts[0], Object.keys(stored)]).toEqual([
    true,
    expect.stringContaining(reason),
    ["/file"],
  ]);
});

test("`server &` is reported as killed, with a way to keep it that the model has", async () => {
  const withJobs = await play([execute("sleep 300 &")], { backend: BACKENDS.subprocess() });
  const without = await play([execute("sleep 300 &"), execute("touch ran", { background: true })], {
    backend: Object.assign(BACKENDS.subprocess(), { spawn: undefined }),
  });

  expect(withJobs.texts[0]).toMatch(/they were killed.*set background.*\n\[Exit code 0\]$/);
  expect(without.texts).toEqual([
    expect.stringContaining("in one command"),
    expect.stringMatching(/^! .*nothing was started/),
  ]);
});

const REDRAWN = "\n[Lines that were redrawn, as by a carriage return, show only their last state.]";

test.each([
  [
    "3,000 frames",
    String.raw`for n in {1..3000}; do printf '\r\e[32m%d done\e[0m' $n; done; printf '\r\nend'`,
    `3000 done\r\nend${REDRAWN}`,
  ],
  ["a frame that ends in a return", String.raw`printf '50%%\r100%%\r'`, `100%${REDRAWN}`],
  ["frames of several lines", String.raw`printf 'top\na 1\nb 1\n\e[2A\e[2Ka 2\n\e[2Kb 2\n'`, `top\na 2\nb 2${REDRAWN}`],
  ["a spinner that is erased", String.raw`printf 'a\n|\e[1G\e[0K/\e[1G\e[0K\nb'`, `a\n\nb${REDRAWN}`],
  ["backspaces", String.raw`printf 'wait |\b/\bok'`, "wait ok"],
  ["coloured matches", "echo 'a b c' | grep --color=always b", "a b c"],
  ["Windows line ends", String.raw`printf 'a\r\n\r\nb\r\n'`, "a\r\n\r\nb"],
])("output with %s is plain", async (_, command, expected) => {
  const { texts } = await play([execute(command)], { backend: BACKENDS.subprocess() });

  expect(texts[0]).toBe(`${expected}\n[Exit code 0]`);
});

test("a command whose backend fails gives its output so far too", async () => {
  const backend = BACKENDS.subprocess();
  const model = scriptedModel([execute("echo early; sleep 300"), "Done."]);
  const onEvent = ({ type }) => void (type === "command_output" && backend.close());

  const { messages } = await createDeepAgent({ model, backend, onEvent }).invoke({ messages: "Go." });

  expect(messages[2]).toMatchObject({ status: "error", text: expect.stringMatching(/^early\n.*has been closed/s) });
});

test("the prompt has the shell's facts and the date, and a new day leaves it as it was", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2031-03-04T23:59:00Z") });
  onTestFinished(() => void vi.useRealTimers());
  const midnight = () => (vi.setSystemTime(new Date("2031-03-05T00:01:00Z")), execute("true"));
  const backend = new CompositeBackend(BACKENDS.subprocess());

  const { requests } = await play([midnight, execute("true")], { backend });

  expect(requests[0].system).toMatch(/bash.* 120 seconds.*inherit only PATH.*The date is 2031-03-04/s);
  expect(new Set(requests.map(({ system }) => system)).size).toBe(1);
  const [second, third] = requests.slice(1).map((request) => request.messages.map(({ text }) => text));
  expect(second.at(-1)).toContain("The date is now 2031-03-05");
  expect(third).toEqual([...second, "", "[Exit code 0]"]);
});

test("a `cwd` that may mean the host's folder, or that has a look-alike, is refused with a spelling that works", async () => {
  const files = { "/tmp/keep": "", "/cafe\u0301/keep": "" };
  const script = [
    execute("rm keep", { cwd: "/tmp" }),
    execute("rm keep", { cwd: "caf\u00e9" }),
    execute("ls", { cwd: "./tmp" }),
  ];

  const { texts, stored } = await play(script, { backend: BACKENDS.subprocess(), files });

  expect(texts).toEqual([
    expect.stringMatching(/^! The command did not run.*set cwd to "\.\/tmp"/),
    expect.stringContaining(String.raw`"/cafe\u0301" does`),
    "keep\n[Exit code 0]",
  ]);
  expect(Object.keys(stored)).toEqual(Object.keys(files));
});

test("with the root as `cwd`, the backend gets the command as it was written", async () => {
  const backend = BACKENDS.subprocess();
  const spy = vi.spyOn(backend, "execute");

  await play([[".", "/", backend.shell.root].map((cwd) => execute("true", { cwd }))], { backend });

  expect(spy.mock.calls.map(([command]) => command)).toEqual(["true", "true", "true"]);
});
