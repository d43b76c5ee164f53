import { tmpdir } from "node:os";
import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createAgent } from "@deep/core";
import { createAskUserMiddleware } from "@deep/middleware-ask-user";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import { interrupt, MemorySaver } from "@langchain/langgraph";
import { humanInTheLoopMiddleware } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { folderWith, never, openSession } from "./editor.js";

describe("permission", () => {
  async function gated(
    script: Parameters<typeof scriptedModel>[0],
    rule: true | { allowedDecisions: ["approve"] } = true,
  ) {
    const deploy = vi.fn((_args: Record<string, unknown>) => "Deployed.");
    const tools = [toolOf("deploy", deploy)];
    const agent = createDeepAgent({ model: scriptedModel(script), tools, interruptOn: { deploy: rule } });
    return { deploy, editor: await openSession(agent) };
  }
  const deployTo = (target: string, id?: string) => ({ call: "deploy", args: { target }, id });

  test("each call of a reply is decided by itself, with all its arguments in view", async () => {
    const { deploy, editor } = await gated([[deployTo("test"), deployTo("live")], "Done."]);
    editor.choose = ({ toolCall }) =>
      JSON.stringify(toolCall.content).includes("live") ? "reject_once" : "allow_once";

    expect(await editor.prompt("Ship")).toBe("end_turn");

    expect(deploy.mock.calls.map(([args]) => args)).toEqual([{ target: "test" }]);
    expect(editor.statuses()).toEqual(["deploy: completed", "deploy: failed"]);
    expect(editor.permissions.map(({ toolCall }) => toolCall.toolCallId)).toEqual(
      editor.calls().map((call) => call.toolCallId),
    );
  });

  test("always holds for the rest of that session, and for no other", async () => {
    const { deploy, editor } = await gated(({ messages }) =>
      messages.at(-1)?.type === "tool" ? "Done." : deployTo("a"),
    );
    editor.choose = () => "allow_always";

    await editor.prompt("Ship");
    await editor.prompt("Again");
    expect([editor.permissions.length, deploy.mock.calls.length]).toEqual([1, 2]);

    await editor.open(tmpdir());
    await editor.prompt("Ship");
    expect(editor.permissions).toHaveLength(2);
  });

  test("always spares the same command later in the reply, and no other", async () => {
    const run = (command: string) => ({ call: "execute", args: { command } });
    const model = scriptedModel([[run("make"), run("make"), run("make clean")], "Done."]);
    const tools = [toolOf("execute")];
    const editor = await openSession(
      createDeepAgent({ model, tools, filesystem: false, interruptOn: { execute: true } }),
    );
    editor.choose = () => "allow_always";

    await editor.prompt("Build");

    expect(editor.permissions.map(({ toolCall }) => toolCall.title)).toEqual(["execute make", "execute make clean"]);
    expect(editor.permissions[1]?.options[1]?.name).toContain("make clean");
  });

  test("always spares the like call of a subagent that is waiting too", async () => {
    const task = (description: string) => ({ call: "task", args: { description, subagent_type: "general-purpose" } });
    const { deploy, editor } = await gated(({ messages }) => {
      const last = messages.at(-1);
      if (last?.type === "tool") return "Done.";
      return last?.text === "Ship" ? [task("east"), task("west")] : deployTo(last?.text ?? "");
    });
    editor.choose = () => "allow_always";

    await editor.prompt("Ship");

    expect([editor.permissions.length, deploy.mock.calls.length]).toEqual([1, 2]);
  });

  test("parallel subagents each ask, under ids of their own although the model reuses one", async () => {
    const task = (description: string) => ({ call: "task", args: { description, subagent_type: "general-purpose" } });
    const { deploy, editor } = await gated(({ messages }) => {
      const last = messages.at(-1);
      if (last?.type === "tool") return "Done.";
      return last?.text === "Ship" ? [task("east"), task("west")] : deployTo(last?.text ?? "", "call_0");
    });
    editor.choose = ({ toolCall }) =>
      JSON.stringify(toolCall.rawInput).includes("east") ? "allow_once" : "reject_once";

    await editor.prompt("Ship");

    expect(deploy.mock.calls.map(([args]) => args)).toEqual([{ target: "east" }]);
    expect(editor.statuses().toSorted()).toEqual([
      "general-purpose: deploy: completed",
      "general-purpose: deploy: failed",
      "task east: completed",
      "task west: completed",
    ]);
    expect(editor.updates.filter((update) => "status" in update && update.status === "in_progress")).toContainEqual(
      expect.objectContaining({ toolCallId: expect.stringContaining("/call_0") }),
    );
    expect(editor.text()).toBe("Done.");
  });

  test("a resumed task asks again, and does not show its earlier calls twice", async () => {
    const task = (args: object) => ({ call: "task", args: { subagent_type: "general-purpose", ...args } });
    const { editor } = await gated([
      task({ description: "east" }),
      deployTo("east", "first"),
      "Deployed.",
      ({ messages }) => task({ description: "west", resume: /task id: (.+)]/.exec(messages.at(-1)?.text ?? "")?.[1] }),
      deployTo("west", "second"),
      "Deployed.",
      "Done.",
    ]);

    await editor.prompt("Ship");

    expect(editor.permissions.map(({ toolCall }) => toolCall.rawInput)).toEqual([
      { target: "east" },
      { target: "west" },
    ]);
    expect(editor.statuses()).toEqual([
      "task east: completed",
      "general-purpose: deploy: completed",
      "task west: completed",
      "general-purpose: deploy: completed",
    ]);
    expect(editor.text()).toBe("Done.");
  });

  test("a request for an edit shows its diff", async () => {
    const cwd = folderWith({ "a.txt": "old\n" });
    const edit = { call: "edit_file", args: { file_path: "/a.txt", old_string: "old", new_string: "new" } };
    const backend = new FilesystemBackend({ rootDir: cwd });
    const agent = createDeepAgent({ model: scriptedModel([edit, "Done."]), backend, interruptOn: { edit_file: true } });
    const editor = await openSession(agent, { cwd });

    await editor.prompt("Edit");

    const diff = { type: "diff", path: join(cwd, "a.txt"), oldText: "old\n", newText: "new\n" };
    expect(editor.permissions[0]?.toolCall.content).toContainEqual(diff);
  });

  test("a preview that was cut says so", async () => {
    const cwd = folderWith();
    const write = { call: "write_file", args: { file_path: "/a.txt", content: `${"x".repeat(150_000)}\n` } };
    const backend = new FilesystemBackend({ rootDir: cwd });
    const agent = createDeepAgent({ model: scriptedModel([write]), backend, interruptOn: { write_file: true } });
    const editor = await openSession(agent, { cwd });
    editor.choose = () => undefined;

    await editor.prompt("Write");

    expect(JSON.stringify(editor.permissions[0]?.toolCall.content)).toContain("not shown");
  });

  test("only the decisions that the rule allows are offered, and no other answer runs the call", async () => {
    const { deploy, editor } = await gated([deployTo("a"), "Done."], { allowedDecisions: ["approve"] });

    editor.choose = () => "reject_once";
    await expect(editor.prompt("Ship")).rejects.toThrow('It chose "reject_once", which was not offered.');
    editor.choose = () => Promise.reject(new Error("No window"));
    await expect(editor.prompt("/continue")).rejects.toThrow("gave no decision on deploy");
    editor.choose = () => undefined;
    expect(await editor.prompt("/continue")).toBe("cancelled");

    expect(deploy).not.toHaveBeenCalled();
    expect(editor.permissions[0]?.options.map(({ kind }) => kind)).toEqual(["allow_once", "allow_always"]);
  });

  test("cancel does not wait for an open request, and the next message drops the call", async () => {
    const { deploy, editor } = await gated([deployTo("a"), "Dropped."]);
    editor.choose = () => editor.cancel().then(never);

    expect([await editor.prompt("Ship"), await editor.prompt("Never mind")]).toEqual(["cancelled", "end_turn"]);

    expect(deploy).not.toHaveBeenCalled();
    expect([editor.permissions.length, editor.text()]).toEqual([1, "Dropped."]);
  });

  test("LangChain's own approval works too, without always", async () => {
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { deploy: true } })];
    const model = scriptedModel([[deployTo("a"), deployTo("a")], "Done."]);
    const editor = await openSession(createAgent({ model, tools: [toolOf("deploy", () => "ok")], middleware }));

    await editor.prompt("Ship");

    expect(editor.statuses()).toEqual(["deploy: completed", "deploy: completed"]);
    expect(editor.permissions[0]?.options.map(({ kind }) => kind)).toEqual(["allow_once", "reject_once"]);
  });
});

describe("questions", () => {
  const WITH_FORMS = { elicitation: { form: {} } };
  const ask = (question: string) => ({ call: "ask_user", args: { question, choices: ["Red", "Blue"] } });
  function asking(first: ScriptStep = ask("Which colour?")) {
    const model = scriptedModel([first, "Noted."]);
    const agent = createAgent({ model, middleware: [createAskUserMiddleware()], checkpointer: new MemorySaver() });
    const heard = () => model.requests[1]?.messages.slice(2).map(({ type, text }) => `${type}: ${text}`);
    return { agent, heard };
  }

  test("with no forms, each ends the turn, and the next message answers it, also after a load", async () => {
    const { agent, heard } = asking([ask("Which colour?"), ask("And the door?")]);
    const first = await openSession(agent);

    expect(await first.prompt("Paint")).toBe("end_turn");
    expect(first.text()).toContain("Which colour?\n\n- Red\n- Blue");
    await first.prompt("Green");
    expect(heard()).toBeUndefined();

    const second = await openSession(agent);
    await second.load(first.sessionId, tmpdir());
    expect(second.text()).toContain("And the door?");
    await second.prompt("Black");

    expect(heard()).toEqual([expect.stringMatching(/^tool: .*Green/s), expect.stringMatching(/^tool: .*Black/s)]);
    expect(second.statuses()).toEqual(["ask_user Which colour?: completed", "ask_user And the door?: completed"]);
  });

  test("a form is answered inside the turn", async () => {
    const { agent, heard } = asking();
    const editor = await openSession(agent, { capabilities: WITH_FORMS });
    editor.fill = () => ({ action: "accept", content: { choice: "Blue", answer: "but dark" } });

    await editor.prompt("Paint");

    expect(editor.forms).toMatchObject([{ message: "Which colour?" }]);
    expect(heard()).toEqual([expect.stringContaining("Blue\nbut dark")]);
  });

  test.each([{ action: "decline" }, { action: "accept", content: {} }])("%o is no answer", async (response) => {
    const { agent, heard } = asking();
    const editor = await openSession(agent, { capabilities: WITH_FORMS });
    editor.fill = () => response;

    await editor.prompt("Paint");
    await expect(editor.prompt("")).rejects.toThrow("empty");
    expect(heard()).toBeUndefined();

    await editor.prompt("Red");
    expect(heard()).toEqual([expect.stringMatching(/^tool: .*Red/s)]);
  });

  test("after a cancel, the next message is no answer", async () => {
    const { agent, heard } = asking();
    const editor = await openSession(agent, { capabilities: WITH_FORMS });
    editor.fill = () => editor.cancel().then(never);

    expect(await editor.prompt("Paint")).toBe("cancelled");
    await editor.prompt("Stop painting");

    expect(heard()?.at(-1)).toBe("human: Stop painting");
  });

  test("a message with an image takes the question's place, whole", async () => {
    const { agent, heard } = asking();
    const editor = await openSession(agent);

    await editor.prompt("Paint");
    await editor.prompt("Like this", { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" });

    expect([heard()?.at(-1), editor.statuses()]).toEqual(["human: Like this", ["ask_user Which colour?: failed"]]);
  });

  test("a tool's own interrupt is shown, and resumed with the next message", async () => {
    const model = scriptedModel([{ call: "pin" }, ({ messages }) => `Got ${messages.at(-1)?.text}`]);
    const editor = await openSession(createAgent({ model, tools: [toolOf("pin", () => interrupt({ need: "pin" }))] }));

    await editor.prompt("Go");
    await editor.prompt("1234");

    expect(editor.text()).toMatch(/\{"need":"pin"\}[^]*Got 1234$/);
  });
});
