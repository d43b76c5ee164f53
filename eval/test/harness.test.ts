import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scriptedModel } from "@deep/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { report } from "../src/report.js";
import { runTask } from "../src/run-task.js";
import { TASKS } from "../src/tasks/all.js";

const usage = { inputTokens: 100, outputTokens: 7 };
const call = (name, args) => ({ calls: [{ call: name, args }], usage });
const say = (text) => ({ text, usage });

async function runOn(side, name, script, limits = {}) {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-eval-"));
  onTestFinished(() => rmSync(rootDir, { recursive: true }));
  const model = scriptedModel(script);
  const task = TASKS.find((candidate) => candidate.name === name);
  const result = await runTask(task, side, { model, rootDir, maxTurns: 10, timeoutMs: 30_000, ...limits });
  return { ...result, requests: model.requests };
}

test("the side with tool search names 120 more tools, and defines none of them", async () => {
  const [{ tools }] = (await runOn("deep-tool-search", "read-value", [say("No idea.")])).requests;

  expect(tools.find(({ name }) => name === "search_tools").description).toContain("crm_get_contact");
  expect(tools.length).toBeLessThan(20);
});

describe.each(["deep", "deepagents"])("on %s", (side) => {
  const run = (name, script, limits = {}) => runOn(side, name, script, limits);

  test("a subagent's turns, tokens and tool errors count, each once", async () => {
    const result = await run("delegate", [
      call("task", { subagent_type: "general-purpose", description: "Who leads billing?" }),
      call("read_file", { file_path: "/missing.txt" }),
      call("read_file", { file_path: "/teams.txt" }),
      say("Lindqvist"),
      say("Lindqvist"),
    ]);

    expect(result).toMatchObject({ passed: true, turns: 5, toolErrors: 1, inputTokens: 500, outputTokens: 35 });
  });

  test("a call of task that fails is not delegation", async () => {
    const result = await run("delegate", [call("task", { description: "Who leads billing?" }), say("Lindqvist")]);

    expect(result.passed).toBe(false);
  });

  test.each([
    ["an unknown tool", call("teleport", {}), 1],
    [
      "an edit that matches nothing",
      call("edit_file", { file_path: "/config.json", old_string: "?", new_string: "" }),
      1,
    ],
    ["a command that exits with 1", call("execute", { command: "exit 1" }), 0],
    ["a search that finds nothing", call("grep", { pattern: "absent" }), 0],
  ])("the tool errors of %s", async (_, step, toolErrors) => {
    expect(await run("read-value", [step, say("No idea.")])).toMatchObject({ passed: false, turns: 2, toolErrors });
  });

  test("commands run in the project, and find node", async () => {
    const command = `node -e 'fs.writeFileSync("greeting.txt", "Good morning")'`;

    expect((await run("create-file", [call("execute", { command }), say("Done.")])).passed).toBe(true);
  });

  test.each([
    ["follow-agents-md", "Owner: Mira"],
    ["use-skill", "/skills/record-release/SKILL.md"],
  ])("the prompt of %s has its guidance", async (name, guidance) => {
    expect((await run(name, [say("No.")])).requests[0].system).toContain(guidance);
  });

  test("the limit of turns ends a loop", async () => {
    const result = await run("read-value", () => call("read_file", { file_path: "/missing.txt" }), { maxTurns: 3 });

    expect(result).toMatchObject({ ending: "out of turns", turns: 3, toolErrors: 3, inputTokens: 300 });
    expect(result.requests).toHaveLength(3);
  });

  test("the limit of time ends a wait", async () => {
    const result = await run("read-value", () => new Promise(() => {}), { timeoutMs: 300 });

    expect(result).toMatchObject({ passed: false, ending: "out of time" });
  });

  test("a crash is counted, and its message is not taken for an answer", async () => {
    const result = await run("read-value", [call("ls", { path: "/" }), new Error("Port 7319 is closed.")]);

    expect(result).toMatchObject({ passed: false, ending: "crashed", detail: expect.stringContaining("closed") });
    expect(report([result, { ...result, passed: true, ending: "returned" }]).replace(/ +/g, " ")).toContain(
      `| ${side} | 1 of 2 | 4 | 0 | 200 | 14 | 1 |`,
    );
  });
});
