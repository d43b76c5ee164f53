import { CompositeBackend } from "@deep/backend-composite";
import { expect, test } from "vitest";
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
