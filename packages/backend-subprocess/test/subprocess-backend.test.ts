import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { testBackend } from "@deep/testing";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { anyProcessHas, hasBubblewrap, NODE_PREFIX, uniqueSleep } from "#support/processes.js";

function open(options = {}) {
  const backend = new RestrictedSubprocessBackend(options);
  onTestFinished(() => backend.close());
  return backend;
}

function folder() {
  const path = mkdtempSync(join(tmpdir(), "deep-test-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

function linkOf(path) {
  try {
    return readlinkSync(path);
  } catch {
    return "";
  }
}

const until = (condition) => vi.waitUntil(condition, { timeout: 20_000 });

afterEach(() => void vi.unstubAllEnvs());

describe.each(hasBubblewrap() ? ["none", "bubblewrap"] : ["none"])("with isolation %s", (isolation: any) => {
  testBackend(() => new RestrictedSubprocessBackend({ isolation }), { test, execute: true, spawn: true });

  const run = (command, options = {}) => open({ isolation, ...options }).execute(command);

  test("commands get the variables that were given, and none of this process's secrets", async () => {
    vi.stubEnv("API_SECRET", "hidden");

    const { output } = await run("env", { env: { GIVEN: "$(x) 'y'" } });

    expect(output).toContain("GIVEN=$(x) 'y'\n");
    expect(output).not.toContain("API_SECRET");
  });

  test("both outputs keep their order, and the shell is bash", async () => {
    expect((await run("for n in {1..3}; do echo o$n; echo e$n >&2; done; wait")).output).toBe(
      "o1\ne1\no2\ne2\no3\ne3\n",
    );
  });

  test("`shell.root` is what commands print, even behind a link", async () => {
    const link = join(folder(), "link");
    symlinkSync(folder(), link);
    const backend = open({ isolation, rootDir: join(link, "new") });

    expect((await backend.execute("pwd")).output).toBe(`${backend.shell.root}\n`);
  });

  test("endless output ends at the timeout, within the bound", async () => {
    const { output, ...rest } = await run("yes", { timeoutMs: 1500, maxOutputBytes: 1000 });

    expect(rest).toEqual({ exitCode: null, timedOut: true, truncated: true });
    expect(output.length).toBeLessThan(1100);
  });

  test("the error line after much output is kept", async () => {
    const { output, exitCode } = await run("seq 500000; echo failed >&2; exit 2", { maxOutputBytes: 40 });

    expect(output).toMatch(/^1\n2\n.*\[3388862 bytes of output dropped.*500000\nfailed\n$/s);
    expect(exitCode).toBe(2);
  });

  test.each(["a timeout", "an abort", "close", "a listener that throws"])("%s kills the children too", async (way) => {
    const backend = open({ isolation });
    const [sleep, controller] = [uniqueSleep(), new AbortController()];
    const onOutput = () => {
      if (way === "an abort") controller.abort(new Error("stopped"));
      else if (way === "close") void backend.close();
      else if (way !== "a timeout") throw new Error("stopped");
    };
    const options = { onOutput, signal: controller.signal, timeoutMs: way === "a timeout" ? 1500 : undefined };

    const outcome = await backend.execute(`trap '' TERM; ${sleep} & echo started; wait`, options).catch(String);

    expect(JSON.stringify(outcome)).toMatch(/"timedOut":true|stopped|has been closed/);
    await until(() => !anyProcessHas(sleep));
  });

  test("a child that is left holding the pipe is killed, and delays nothing", async () => {
    const sleep = uniqueSleep();

    expect(await run(`${sleep} & echo done`)).toMatchObject({ output: "done\n", exitCode: 0, killedLeftovers: true });
    await until(() => !anyProcessHas(sleep));
  });

  test("children that have ended do not count as left over", async () => {
    const command = "(true & echo $! > orphan); sleep 300 & kill -KILL $!; wait";

    expect(await run(command)).not.toHaveProperty("killedLeftovers");
  });

  test.each(["kill", "close"])("%s ends a job's children too", async (way) => {
    const [backend, sleep] = [open({ isolation }), uniqueSleep()];
    const job = await backend.spawn(`trap '' TERM; ${sleep} & touch up; wait`);
    await until(() => backend.stat("/up"));

    await (way === "kill" ? job.kill() : backend.close());

    await expect(until(() => !anyProcessHas(sleep))).resolves.toBe(true);
  });

  test.each(["is killed", "has nothing left to do"])("a job ends when the program that started it %s", async (way) => {
    const [sleep, rootDir] = [uniqueSleep(), folder()];
    const script = `import("./packages/backend-subprocess/src/index.ts").then(async ({ RestrictedSubprocessBackend }) => {
      await new RestrictedSubprocessBackend(${JSON.stringify({ isolation, rootDir })}).spawn("${sleep} & touch up; wait");
      process.stdin.resume();
    })`;
    const host = spawn(process.execPath, ["--import", "tsx", "-e", script], {
      cwd: join(import.meta.dirname, "../../.."),
    });
    await until(() => existsSync(join(rootDir, "up")));

    if (way === "is killed") host.kill("SIGKILL");
    else host.stdin.end();

    await expect(until(() => !anyProcessHas(sleep))).resolves.toBe(true);
  });

  test("commands end when the program that ran them is killed", async () => {
    const sleep = uniqueSleep();
    const script = `import("./packages/backend-subprocess/src/index.ts").then(({ RestrictedSubprocessBackend }) =>
      new RestrictedSubprocessBackend(${JSON.stringify({ isolation, rootDir: folder() })})
        .execute("${sleep} & echo started; wait", { onOutput: console.log }))`;
    const host = spawn(process.execPath, ["--import", "tsx", "-e", script], {
      cwd: join(import.meta.dirname, "../../.."),
    });
    await once(host.stdout, "data");
    expect(anyProcessHas(sleep)).toBe(true);

    host.kill("SIGKILL");

    await expect(until(() => !anyProcessHas(sleep))).resolves.toBe(true);
  });

  test("resource limits hold", async () => {
    const limits = { cpuSeconds: 9, fileBytes: 2048, memoryBytes: 2 ** 30, openFiles: 50, processes: 5000 };
    const backend = open({ isolation, limits });

    expect((await backend.execute("for n in t d n u c; do ulimit -H$n; done")).output).toBe(
      "9\n1048576\n50\n5000\n0\n",
    );
    expect((await backend.execute("head -c 9999 /dev/zero > big")).exitCode).toBe(153);
    expect((await backend.stat("/big"))?.size).toBe(2048);
  });

  test("a limit that cannot be set stops the command from running", async () => {
    const backend = open({ isolation, limits: { openFiles: 2 ** 40 } });

    await expect(backend.execute("touch ran")).rejects.toThrow(/could not be started.*ulimit/);
    await expect(backend.spawn("touch ran")).rejects.toThrow(/could not be started.*ulimit/);
    expect(await backend.stat("/ran")).toBeUndefined();
  });
});

describe.runIf(hasBubblewrap())("bubblewrap", () => {
  const isolation = "bubblewrap";

  test("hides other folders, and lets `readOnlyPaths` be read but not written", async () => {
    const [hidden, shared] = [folder(), folder()];
    for (const path of [hidden, shared]) writeFileSync(join(path, "file"), "text");
    const backend = open({ isolation, readOnlyPaths: [shared] });

    const { output } = await backend.execute(`cat ${shared}/file ${hidden}/file; echo new > ${shared}/file`);

    expect(output).toMatch(/^text.*No such file.*Read-only/s);
    expect(readFileSync(join(shared, "file"), "utf8")).toBe("text");
  });

  test("cuts off a server that a plain command reaches", async () => {
    const server = createServer((socket) => socket.end("hello")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const command = `cat < /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`;

    expect((await open().execute(command)).output).toBe("hello");
    expect((await open({ isolation }).execute(command)).output).toContain("refused");
    expect((await open({ isolation, allowNetwork: true }).execute(command)).output).toBe("hello");
  });

  test("lets a job's server be reached by its own backend's commands, and by no other's", async () => {
    const options = { isolation, readOnlyPaths: [NODE_PREFIX] };
    const [backend, other] = [open(options), open(options)];
    const server = `net.createServer((socket) => socket.end("hello")).listen(0, "127.0.0.1", function () {
      fs.writeFileSync("port", String(this.address().port)) })`;
    await Promise.all([backend.spawn(`${process.execPath} -e '${server}'`), other.spawn("sleep 300")]);
    const { output: port } = await backend.execute("until [ -s port ]; do sleep 0.02; done; cat port");

    expect((await backend.execute(`cat < /dev/tcp/localhost/${port}`)).output).toBe("hello");
    expect((await other.execute(`cat < /dev/tcp/127.0.0.1/${port}`)).output).toContain("refused");
  });

  test("holds no namespace once nothing runs", async () => {
    const namespaces = () =>
      readdirSync("/proc/self/fd").filter((fd) => linkOf(`/proc/self/fd/${fd}`).startsWith("net:"));
    const backend = open({ isolation });
    const [job] = await Promise.all([backend.spawn("sleep 300"), backend.execute("true")]);
    expect(namespaces()).toHaveLength(1);

    await job.kill();

    expect(namespaces()).toEqual([]);
  });

  test("without `nsenter` runs commands, and says why it starts no job", async () => {
    const bin = folder();
    symlinkSync(spawnSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).stdout.trim(), join(bin, "bwrap"));
    vi.stubEnv("PATH", bin);
    const backend = open({ isolation });

    expect((await backend.execute("echo ran")).output).toBe("ran\n");
    await expect(backend.spawn("echo ran")).rejects.toThrow("`nsenter`, from util-linux, is not on the PATH");
  });

  test("ends a child that has left the process group", async () => {
    const sleep = uniqueSleep();

    await open({ isolation }).execute(`setsid sh -c 'touch left; ${sleep}' & until [ -e left ]; do sleep 0.01; done`);

    await expect(until(() => !anyProcessHas(sleep))).resolves.toBe(true);
  });

  test("that cannot set up runs nothing", async () => {
    const rootDir = folder();
    const broken = open({ isolation, rootDir, readOnlyPaths: [join(folder(), "missing")] });
    await expect(broken.execute("touch ran")).rejects.toThrow("could not be started: bwrap:");
    expect(existsSync(join(rootDir, "ran"))).toBe(false);
  });
});

test("isolation without bubblewrap runs nothing, and a `bwrap` in the root does not count", async () => {
  const rootDir = folder();
  mkdirSync(join(rootDir, "bin"));
  writeFileSync(join(rootDir, "bin/bwrap"), "");
  vi.stubEnv("PATH", join(rootDir, "bin"));

  await expect(open({ isolation: "bubblewrap", rootDir }).execute("touch ran")).rejects.toThrow("needs bubblewrap");
  expect(existsSync(join(rootDir, "ran"))).toBe(false);
});

test("a child that leaves the group with the pipe does not hold up the result", async () => {
  const command = "setsid sh -c 'echo $$ > pid; exec sleep 300' & until [ -s pid ]; do sleep 0.01; done; cat pid";

  const { output, exitCode } = await open().execute(command);
  process.kill(Number.parseInt(output), "SIGKILL");

  expect(exitCode).toBe(0);
});

test("output is whole up to the bound, and past it is cut between characters", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "中", "😀", "\n"), maxLength: 30, size: "max" });
  const property = fc.asyncProperty(text, fc.integer({ min: 2, max: 80 }), async (TEXT, maxOutputBytes) => {
    const { output, truncated } = await open({ maxOutputBytes, env: { TEXT } }).execute('printf %s "$TEXT"');
    const [head, tail = ""] = output.split(/\n\[\d+ bytes.*\]\n/);

    expect(truncated).toBe(Buffer.byteLength(TEXT) > maxOutputBytes);
    expect(truncated ? TEXT.startsWith(head) && TEXT.endsWith(tail) : output === TEXT).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("`close` removes a temporary root, keeps a given one, and refuses later calls", async () => {
  const [temporary, given] = [open(), open({ rootDir: folder() })];
  for (const backend of [temporary, given]) await backend.execute("mkdir d; touch d/file");
  await temporary.execute("chmod a-w d");
  expect(statSync(temporary.rootDir).mode & 0o777).toBe(0o700);

  await Promise.all([temporary.close(), given.close()]);

  await expect(temporary.execute("true")).rejects.toThrow("closed");
  await expect(temporary.stat("/")).rejects.toThrow("closed");
  expect([existsSync(temporary.rootDir), existsSync(join(given.rootDir, "d/file"))]).toEqual([false, true]);
});

test("64 jobs may run at once", async () => {
  const backend = open();
  const [first] = await Promise.all(Array.from({ length: 64 }, () => backend.spawn("sleep 300")));

  await expect(backend.spawn("true")).rejects.toThrow("which is the limit");
  await first.kill();
  expect(await (await backend.spawn("true")).wait()).toMatchObject({ exitCode: 0 });
});

test("a job is no way round a subclass that vets commands in `execute`", async () => {
  class Vetting extends RestrictedSubprocessBackend {
    override execute = () => Promise.reject(new Error("Not on the list."));
  }

  await expect(new Vetting({ rootDir: folder() }).spawn("true")).rejects.toThrow("overrides `execute` but not `spawn`");
});

test("bad options and bad commands are refused, with the reason", async () => {
  expect(() => open({ isolation: "docker" })).toThrow("bubblewrap");
  expect(() => open({ limits: { memory: 1 } })).toThrow('"memory"');
  expect(() => open({ readOnlyPaths: ["tools"] })).toThrow("needs isolation");
  expect(() => open({ allowNetwork: false })).toThrow("needs isolation");
  await expect(open().execute("a\0b")).rejects.toThrow("NUL");
  await expect(open().execute("#".repeat(120_001))).rejects.toThrow("Write it to a file");
  await expect(open().execute("true", { timeoutMs: -1 })).rejects.toThrow("timeoutMs");
});
