import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { toolOf } from "@deep/testing";
import { Command } from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { bundle } from "#support/bundle.js";
import { config, resultsOf, role, task, team } from "./team.js";

const approve = { decisions: [{ type: "approve" }] };

function deployers(...names) {
  const deployed = [];
  const tools = [toolOf("deploy", ({ by }) => void deployed.push(by))];
  const subagents = names.map((by) =>
    role(by, [{ call: "deploy", args: { by } }, ({ messages }) => messages.at(-1).text]),
  );
  const middleware = [createApprovalMiddleware({ interruptOn: { deploy: true } })];
  const { agent, run } = team([names.map((name) => task(name))], { subagents }, { tools, middleware });
  return { deployed, run, resume: (resume) => agent.invoke(new Command({ resume }), config) };
}

test("an approval inside a subagent survives a restart of the process, and repeats no model call", async () => {
  const folder = await mkdtemp(join(tmpdir(), "deep-subagents-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const script = await bundle(new URL("fixtures/deploy-team.ts", import.meta.url));
  const turn = async (step) => (await promisify(execFile)(process.execPath, [script, folder, step])).stdout;

  expect(await turn("start")).toMatch(/"deploy".*"ops"|"ops".*"deploy"/);
  expect(JSON.parse(await turn("resume"))).toBe("parent: ops: ok");

  expect(await readFile(join(folder, "log"), "utf8")).toBe("parent\nops\ndeploy\nops\nparent\n");
}, 120_000);

test("when two subagents wait, a decision must name one, and counts once", async () => {
  const { deployed, run, resume } = deployers("east", "west");
  const { __interrupt__ } = await run();
  const idOf = (by) => __interrupt__.find(({ value }) => value.actionRequests[0].args.by === by).id;

  await expect(resume(approve)).rejects.toThrow(/interrupt/i);
  expect(deployed).toEqual([]);

  await resume({ [idOf("east")]: approve });
  await expect(resume({ [idOf("east")]: approve })).rejects.toThrow(/interrupt|waiting/i);
  const result = await resume({ [idOf("west")]: { decisions: [{ type: "reject", message: "Not today." }] } });

  expect(deployed).toEqual(["east"]);
  expect(resultsOf(result).map(({ text }) => text)).toEqual(["ok", expect.stringContaining("Not today.")]);
});

test("after a malformed decision, a subagent's approval can still be given", async () => {
  const { deployed, run, resume } = deployers("east");
  await run();

  await expect(resume({ decisions: [] })).rejects.toThrow(/decision/i);
  await resume(approve);

  expect(deployed).toEqual(["east"]);
});

test("a mistyped interruptOn is warned of once, however many subagents there are", async () => {
  const middleware = [createApprovalMiddleware({ interruptOn: { deplyo: true } })];
  const { run, events } = team(
    [[task("a"), task("b")]],
    { subagents: [role("a", ["A."]), role("b", ["B."])] },
    { middleware },
  );

  await run();

  expect(events.filter(({ type }) => type === "warning")).toMatchObject([{ source: "approval" }]);
});
