import { readdirSync } from "node:fs";
import { E2BSandboxBackend } from "@deep/backend-e2b";
import { backendFor, createAgent, defineMiddleware } from "@deep/core";
import { scriptedModel, testBackend, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { anyProcessHas, uniqueSleep } from "#support/processes.js";
import { startStandIn } from "./stand-in.js";

let service: Awaited<ReturnType<typeof startStandIn>>;

beforeEach(async () => {
  service = await startStandIn();
  // An unset URL would fall back to the hosted service.
  for (const name of ["E2B_API_URL", "E2B_SANDBOX_URL"]) vi.stubEnv(name, service.options.connection.apiUrl);
});
afterEach(async () => {
  vi.useRealTimers();
  service.fail = () => undefined;
  await Promise.allSettled(opened.splice(0).map((backend) => backend.close()));
  service.close();
});

const opened: E2BSandboxBackend[] = [];
function open(options = {}) {
  const backend = new E2BSandboxBackend({ ...service.options, ...options });
  opened.push(backend);
  return backend;
}

const bytes = (text) => new TextEncoder().encode(text);
const textAt = async (backend, path, range?) => Buffer.from((await backend.read(path, { range })).bytes).toString();
const only = () => [...service.sandboxes.values()][0];
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

/** Runs each command as a tool call of its own turn, and gives the results. */
async function converse(backend, commands, { user_id = "ann", thread_id = "t", ...options }: any = {}) {
  const sh = toolOf(
    "sh",
    async ({ command }, runtime) => (await backendFor(runtime).execute?.(String(command)))?.output,
  );
  const model = scriptedModel([...commands.map((command) => ({ call: "sh", args: { command } })), "Done."]);
  const agent = createAgent({ model, tools: [sh], backend, ...options });
  const { messages } = await agent.invoke({ messages: "Go." }, { configurable: { thread_id, user_id } });
  return messages
    .filter(({ type }) => type === "tool")
    .slice(-commands.length)
    .map(({ text }) => text.trim());
}

testBackend(open, { test, execute: true, spawn: true });

describe("a sandbox", () => {
  test("is created on first use, once for parallel calls, with no network", async () => {
    const backend = open({ template: "node", lifetimeMs: 600_000 });
    expect(service.created).toEqual([]);

    await Promise.all([backend.stat("/"), backend.write("/a", bytes("")), backend.execute("true")]);

    expect(service.created).toMatchObject([
      { templateID: "node", timeout: 600, allow_internet_access: false, network: { allowPublicTraffic: false } },
    ]);
  });

  test("belongs to one thread of one user of one program", async () => {
    const backend = open();
    await converse(backend, ["echo mine > a"], { user_id: "1", thread_id: "23" });

    for (const [other, userId, threadId] of [
      [backend, "12", "3"],
      [backend, "1", "2"],
      [backend, "2", "23"],
      [open({ namespace: "b" }), "1", "23"],
    ] as const) {
      expect(await other.forThread({ userId, threadId }).stat("/a")).toBeUndefined();
    }
    expect(await textAt(backend.forThread({ userId: "1", threadId: "23" }), "/a")).toBe("mine\n");
  });

  test("is found again after a restart, unless the network rules have changed", async () => {
    const checkpointer = new MemorySaver();
    await converse(open({ allowNetwork: true }), ["echo kept > a"], { checkpointer });

    expect(await converse(open({ allowNetwork: true }), ["cat a"], { checkpointer })).toEqual(["kept"]);
    expect((await converse(open({ allowNetwork: ["example.com"] }), ["cat a"], { checkpointer }))[0]).toContain(
      "expired",
    );
    expect(service.created).toMatchObject([
      { allow_internet_access: true },
      { allow_internet_access: false, network: { allowOut: ["example.com"], denyOut: ["0.0.0.0/0"] } },
    ]);
  });

  test("lives longer with each use, and outlasts a long command", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const backend = open({ lifetimeMs: 100_000 });
    await backend.stat("/");
    vi.advanceTimersByTime(60_000);

    await backend.stat("/");
    expect(only().endAt - Date.now()).toBe(100_000);
    await backend.execute("true", { timeoutMs: 900_000 });
    expect(only().endAt - Date.now()).toBeGreaterThan(900_000);
  });

  test("is killed by `close`, even while it is being created", async () => {
    const backend = open();
    let closing = Promise.resolve();
    service.fail = ({ method }) => void (method === "POST" && (closing = backend.close()));

    await expect(backend.execute("true")).rejects.toThrow("closed");
    await closing;

    expect([service.created.length, service.sandboxes.size]).toEqual([1, 0]);
  });

  test('keeps its files through `close` with onIdle "pause"', async () => {
    const [checkpointer, backend] = [new MemorySaver(), open({ onIdle: "pause" })];
    await converse(backend, ["echo kept > a"], { checkpointer });
    await backend.close();

    expect(only()).toMatchObject({ state: "paused", autoPause: true });
    expect(await converse(open({ onIdle: "pause" }), ["cat a"], { checkpointer })).toEqual(["kept"]);
  });
});

describe("the plan's cap", () => {
  const MINUTE = 60_000;
  const pass = (minutes) => vi.setSystemTime(Date.now() + minutes * MINUTE);
  beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));

  test.each([
    [1, 55],
    [24, 60],
  ])("of %i hours gives an hour's command %i minutes", async (planHours, minutes) => {
    service.planHours = planHours;

    const { output } = await open().execute("tr '\\0' ' ' < /proc/$PPID/cmdline", { timeoutMs: 60 * MINUTE });

    expect(output).toContain(`timeout -s KILL ${minutes * 60} `);
  });

  test.each([
    ["one program", 1, {}, 3],
    ["a program that keeps restarting", 1, {}, 3],
    ["one program", 1, { lifetimeMs: 60 * MINUTE }, 4],
    ["one program", 24, {}, 0],
  ])("costs %s no files in three hours, at %i hours with %j", async (who, planHours, options, pauses) => {
    service.planHours = planHours;
    const first = open(options);
    const thread = () => (who === "one program" ? first : open(options)).forThread({ threadId: "t" });
    await thread().write("/a", bytes("kept"));

    for (let step = 0; step < 18; step++) {
      pass(10);
      expect(await textAt(thread(), "/a")).toBe("kept");
    }

    expect([service.created.length, service.pauses]).toEqual([1, pauses]);
  });

  test("pauses before a command that would not fit, but not under one that is running", async () => {
    const backend = open({ lifetimeMs: 40 * MINUTE });
    const onOutput = vi.fn();
    const running = backend.execute("echo up; until [ -e go ]; do sleep 0.02; done", {
      onOutput,
      timeoutMs: 35 * MINUTE,
    });
    await until(() => onOutput.mock.calls.length > 0);
    pass(32);

    const long = backend.execute("ls", { timeoutMs: 50 * MINUTE });
    await backend.write("/go", bytes(""));

    expect(await Promise.all([running, long])).toMatchObject([{ exitCode: 0 }, { output: "go\n" }]);
    expect(service.pauses).toBe(1);
  });

  test("is met with another pause if the first is refused", async () => {
    const backend = open({ lifetimeMs: 55 * MINUTE });
    await backend.write("/a", bytes("kept"));
    pass(50);
    service.fail = ({ url }) => url.endsWith("/pause") && 500;
    expect(await textAt(backend, "/a")).toBe("kept");

    service.fail = () => undefined;
    await backend.stat("/");
    pass(50);

    expect(await textAt(backend, "/a")).toBe("kept");
  });

  test("and the lifetime count from the end of a long command", async () => {
    const backend = open();
    await backend.execute("touch a; echo done", { timeoutMs: 55 * MINUTE, onOutput: () => pass(54) });
    pass(14);

    expect(await backend.stat("/a")).toBeDefined();
  });
});

describe("expiry", () => {
  const toldOnce = [expect.stringContaining("The sandbox expired"), "new"];

  test.each(["in the same process", "after a restart", "without state"])(
    "is told to the model once, %s",
    async (when) => {
      const [checkpointer, first] = [when === "without state" ? undefined : new MemorySaver(), open()];
      await converse(first, ["touch a"], { checkpointer });
      service.expireAll();

      const results = await converse(when === "after a restart" ? open() : first, ["touch b", "ls; echo new"], {
        checkpointer,
      });

      expect(results).toEqual(toldOnce);
    },
  );

  test("is still told when a hook meets it first", async () => {
    const checkpointer = new MemorySaver();
    const reader = defineMiddleware({
      name: "reader",
      beforeAgent: async (_, runtime) => void (await backendFor(runtime).stat("/a")),
    });
    await converse(open(), ["touch a"], { checkpointer });
    service.expireAll();

    expect(await converse(open(), ["ls", "echo new"], { checkpointer, middleware: [reader] })).toEqual(toldOnce);
  });

  test("in the middle of a command is an error, not a result", async () => {
    const command = 'echo started; while [ -d "$PWD" ]; do sleep 0.1; done';

    await expect(open().execute(command, { onOutput: service.expireAll })).rejects.toThrow("expired");
  });

  test.each([
    ["the sandbox", /^\/(?!v2)/],
    ["the sandbox and the control plane", /^\//],
  ])("is not concluded from a 429 of %s", async (_, urls) => {
    const backend = open();
    await backend.write("/a", bytes("kept"));
    service.fail = ({ url }) => urls.test(url) && 429;

    for (const call of [() => backend.execute("true"), () => backend.stat("/a"), () => backend.read("/a")]) {
      await expect(call()).rejects.toMatchObject({
        code: "unavailable",
        message: expect.not.stringMatching(/expired|not running/),
      });
    }

    service.fail = () => undefined;
    expect([await textAt(backend, "/a"), service.created.length]).toEqual(["kept", 1]);
  });
});

describe("a command", () => {
  test.each(["a timeout", "an abort", "its own end"])("loses its children at %s", async (way) => {
    const [sleep, controller] = [uniqueSleep(), new AbortController()];
    const onOutput = () => way === "an abort" && controller.abort(new Error("stopped"));
    const options = { onOutput, signal: controller.signal, timeoutMs: way === "a timeout" ? 1500 : undefined };

    const command = `trap '' TERM; ${sleep} & echo started; ${way === "its own end" ? "" : "wait"}`;
    const outcome = await open().execute(command, options).catch(String);

    const result = expect.objectContaining({ output: "started\n", timedOut: way === "a timeout" });
    expect(Object(outcome).killedLeftovers).toBe(way === "its own end" ? true : undefined);
    expect(outcome).toEqual(way === "an abort" ? "Error: stopped" : result);
    await until(() => !anyProcessHas(sleep));
  });

  test("that prints without end is cut inside the sandbox", async () => {
    const { output, ...rest } = await open({ maxOutputBytes: 1000 }).execute("yes", { timeoutMs: 1000 });

    expect(rest).toEqual({ exitCode: null, timedOut: true, truncated: true });
    expect(output).toMatch(/^y\n.*was dropped.*y\n?$/s);
    expect(service.sentBytes).toBeLessThan(1200);
  });

  test("keeps output of exactly the bound whole, and its text and variables literal", async () => {
    const backend = open({ maxOutputBytes: 10, env: { GIVEN: "$(x)é'\"\\\n" } });

    expect(await backend.execute('printf %s "$GIVEN"')).toMatchObject({ output: "$(x)é'\"\\\n", truncated: false });
    expect((await backend.execute('printf %s. "$GIVEN"')).truncated).toBe(true);
  });

  test("is not held up by a child that leaves the group with the pipe", async () => {
    const command = "setsid sh -c 'echo $$ > pid; exec sleep 300' & until [ -s pid ]; do sleep 0.01; done; cat pid";

    const { output, exitCode } = await open().execute(command);
    process.kill(Number.parseInt(output), "SIGKILL");

    expect(exitCode).toBe(0);
  });
});

describe("a job", () => {
  async function start(backend) {
    const sleep = uniqueSleep();
    const job = await backend.spawn(`trap '' TERM; ${sleep} & echo up; touch up; wait`);
    await until(() => backend.stat("/up"));
    return { job, isGone: () => !anyProcessHas(sleep) };
  }

  test.each(["kill", "close"])("loses its children at %s, though the sandbox is kept", async (way) => {
    const backend = open({ onIdle: "pause" });
    const { job, isGone } = await start(backend);

    await (way === "kill" ? job.kill() : backend.close());

    await until(isGone);
    expect(readdirSync(only().home)).toEqual(["workspace"]);
  });

  test("says when it left processes behind", async () => {
    expect(await (await open().spawn("sleep 300 &")).wait()).toMatchObject({ exitCode: 0, killedLeftovers: true });
  });

  test("ends when its program is no longer heard from", async () => {
    // No heartbeat fires, and the sandbox's seconds pass quickly.
    const backend = open();
    await backend.execute("echo 'sleep() { :; }' > ~/.bash_profile");
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const job = await backend.spawn("sleep 300");
    vi.useRealTimers();
    await until(() => readdirSync(only().home, { recursive: true }).some((name) => name.includes("drained")));

    expect(await job.wait()).toEqual({ exitCode: null, timedOut: false });
  });

  test("keeps its sandbox alive, and outlasts the pause before the plan's cap", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const backend = open();
    const job = await backend.spawn("echo one; until [ -e go ]; do sleep 0.02; done; echo two");
    for (let step = 0; step < 7; step++) {
      vi.setSystemTime(Date.now() + 600_000);
      await job.wait({ timeoutMs: 0 });
    }
    await backend.write("/go", bytes(""));

    expect([await job.wait(), await job.read()]).toMatchObject([{ exitCode: 0 }, { output: "one\ntwo\n" }]);
    expect(service.pauses).toBe(1);
  });

  test("is looked at without being asked, which frees what it held once it has ended", async () => {
    const backend = open();
    await backend.stat("/");
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const job = await backend.spawn("echo done");

    await until(() => vi.advanceTimersByTime(1000) && readdirSync(only().home).length === 1);

    expect((await job.read()).output).toBe("done\n");
  });

  test("ends with its sandbox and makes no new one, but not with a 429", async () => {
    const backend = open();
    const { job } = await start(backend);
    service.fail = () => 429;
    await expect(job.read()).rejects.toThrow("may still be running");
    service.fail = () => undefined;
    expect(await job.wait({ timeoutMs: 0 })).toBeUndefined();

    service.expireAll();

    expect([await job.wait(), service.created.length]).toEqual([{ exitCode: null, timedOut: false }, 1]);
    await expect(backend.stat("/up")).rejects.toThrow("expired");
  });
});

describe("files", () => {
  test("keep their mode through a write, and their content through a failed one", async () => {
    const backend = open();
    await backend.execute("touch run; chmod 755 run");
    await backend.write("/run", bytes("echo ran"));
    service.fail = ({ url }) => url.endsWith("/Move") && 500;

    await expect(backend.write("/run", bytes("lost"))).rejects.toMatchObject({ code: "unavailable" });

    expect((await backend.execute("./run; ls -A")).output).toBe("ran\nrun\n");
  });

  test("that are large are read by range, under one version", async () => {
    const backend = open();
    const { version } = await backend.write("/big", bytes(`${"x".repeat(2_000_000)}middle${"x".repeat(500_000)}`));

    expect(await textAt(backend, "/big", { start: 1_999_999, end: 2_000_007 })).toBe("xmiddlex");
    await backend.write("/big", bytes("small"), { ifVersion: version });
    expect(await textAt(backend, "/big")).toBe("small");
  });

  test("are reached through links inside the root, and never through those that leave it", async () => {
    const backend = open();
    await backend.execute(
      "mkdir d; echo text > d/a; touch ../secret; ln -s d in; ln -s .. out; ln -s none broken; ln -s . d/loop",
    );

    await backend.write("/in/a", bytes("new"));
    expect([await textAt(backend, "/d/a"), await backend.realPath("/in/b")]).toEqual(["new", "/d/b"]);
    await expect(backend.read("/out/secret")).rejects.toMatchObject({ code: "denied" });
    await expect(backend.remove("/out/secret")).rejects.toMatchObject({ code: "denied" });
    await expect(backend.write("/broken", bytes(""))).rejects.toMatchObject({ code: "invalid_path" });
    const paths: string[] = [];
    for await (const { path } of backend.list("/", { recursive: true })) paths.push(path);
    expect(paths.sort()).toEqual(["/d", "/d/a", "/d/loop", "/in"]);

    await backend.remove("/in");
    expect(await textAt(backend, "/d/a")).toBe("new");
  });
});

test("a wrong key, a lifetime over the plan's limit and bad options each name their cause", async () => {
  await expect(open({ apiKey: `e2b_${"1".repeat(40)}` }).stat("/")).rejects.toThrow("Invalid API key");
  await expect(open({ lifetimeMs: 7_200_000 }).stat("/")).rejects.toThrow("greater than 1 hours");
  await expect(open().execute("#".repeat(120_001))).rejects.toThrow("Write it to a file");
  expect(() => open({ allowInternet: true })).toThrow('"allowInternet"');
  expect(() => open({ rootDir: "work" })).toThrow("rootDir");
});
