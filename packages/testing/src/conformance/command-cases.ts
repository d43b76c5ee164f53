import assert from "node:assert/strict";
import type { Backend } from "@deep/core";
import { type Cases, textAt, type WritableBackend, writeAll } from "./checks.js";

export type ShellBackend = WritableBackend & Required<Pick<Backend, "execute">>;

export const commandCases: Cases<ShellBackend> = {
  async "a failing command is a result, with both of its outputs"(backend) {
    const { output, ...rest } = await backend.execute("echo out; echo err >&2; exit 3");
    assert.deepEqual(output.split("\n").sort(), ["", "err", "out"]);
    assert.deepEqual(rest, { exitCode: 3, timedOut: false, truncated: false });
  },

  async "commands and file calls see the same files"(backend) {
    await writeAll(backend, { "/in put.txt": "text" });
    await backend.execute(`cat 'in put.txt' > near.txt; cat '${backend.shell?.root}/in put.txt' > far.txt`);
    assert.deepEqual([await textAt(backend, "/near.txt"), await textAt(backend, "/far.txt")], ["text", "text"]);
  },

  async "a command's write changes the version"(backend) {
    await writeAll(backend, { "/a": "one" });
    const { version } = await backend.read("/a");
    await backend.execute("printf two > a");
    assert.notEqual((await backend.read("/a")).version, version);
  },

  async "standard input is closed"(backend) {
    assert.equal((await backend.execute("cat; echo end")).output, "end\n");
  },

  async "a timeout gives the output so far"(backend) {
    const { output, exitCode, timedOut } = await backend.execute("echo early; sleep 300", { timeoutMs: 2000 });
    assert.deepEqual({ output, exitCode, timedOut }, { output: "early\n", exitCode: null, timedOut: true });
  },

  async "output comes as it is printed, and an abort rejects"(backend) {
    const controller = new AbortController();
    const options = { signal: controller.signal, onOutput: () => controller.abort() };
    await assert.rejects(backend.execute("echo early; sleep 300", options));
    assert.ok(controller.signal.aborted);
  },

  async "long output keeps its head and its tail"(backend) {
    const { output, truncated } = await backend.execute("echo first; yes filler | head -c 30000000; echo; echo last");
    assert.ok(truncated && output.length < 10_000_000);
    assert.ok(output.startsWith("first\n") && output.endsWith("last\n"));
  },
};
