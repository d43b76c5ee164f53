import { tmpdir } from "node:os";
import { join } from "node:path";
import { serveAcp } from "@deep/acp";
import { createDeepAgent } from "@deep/agent";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createAgent, defineMiddleware } from "@deep/core";
import { sleep } from "@deep/core/kit";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connect, folderWith, never, openSession } from "./editor.js";

const PIXEL = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" } as const;

describe("what the editor is shown", () => {
  test("text comes in pieces, once, and thoughts come apart from it", async () => {
    const thinking = new AIMessage({
      content: [
        { type: "reasoning", reasoning: "Be brief." },
        { type: "text", text: "Bye." },
      ],
    });
    const editor = await openSession(createAgent({ model: scriptedModel(["Hello there. ", thinking]) }));

    expect(await editor.prompt("Hi")).toBe("end_turn");
    expect(editor.updates.filter(({ sessionUpdate }) => sessionUpdate === "agent_message_chunk")).toHaveLength(3);
    await editor.prompt("Go");

    expect([editor.text(), editor.text("agent_thought_chunk")]).toEqual(["Hello there. Bye.", "Be brief."]);
  });

  test("a reply that a hook wrote, or that was not streamed, is shown too", async () => {
    const canned = defineMiddleware({ name: "canned", wrapModelCall: () => new AIMessage("From a hook.") });
    const hooked = await openSession(createAgent({ model: scriptedModel([]), middleware: [canned] }));
    const model = Object.assign(scriptedModel(["In one piece."]), { disableStreaming: true });
    const whole = await openSession(createAgent({ model }));

    await Promise.all([hooked.prompt("Hi"), whole.prompt("Hi")]);

    expect([hooked.text(), whole.text()]).toEqual(["From a hook.", "In one piece."]);
  });

  test.each(["object", "function"])("calls have kinds, host locations and diffs, with a backend %s", async (kind) => {
    const cwd = folderWith({ "src/a.ts": "one\ntwo\nthree" });
    const model = scriptedModel([
      { call: "write_todos", args: { todos: [{ content: "Mend it", status: "in_progress" }] } },
      { call: "read_file", args: { file_path: "/src/a.ts", offset: 1 } },
      { call: "edit_file", args: { file_path: join(cwd, "src/a.ts"), old_string: "two", new_string: "2" } },
      { call: "write_file", args: { file_path: "/b.ts", content: "new\n" } },
      { call: "read_file", args: { file_path: "/../outside" } },
      "Done.",
    ]);
    const backend = new FilesystemBackend({ rootDir: cwd });
    const agent = createDeepAgent({ model, backend: kind === "object" ? backend : () => backend });
    const editor = await openSession(agent, { cwd });

    await editor.prompt("Mend it");

    const path = join(cwd, "src/a.ts");
    expect(editor.calls()).toMatchObject([
      { title: "read_file /src/a.ts", kind: "read", status: "completed", locations: [{ path, line: 2 }] },
      {
        kind: "edit",
        locations: [{ path, line: 2 }],
        content: [{ type: "diff", path, oldText: "one\ntwo\nthree", newText: "one\n2\nthree" }],
      },
      { kind: "edit", content: [{ type: "diff", path: join(cwd, "b.ts"), oldText: null, newText: "new\n" }] },
      { status: "failed", locations: [] },
    ]);
    const entries = [{ content: "Mend it", status: "in_progress", priority: "medium" }];
    expect(editor.updates).toContainEqual({ sessionUpdate: "plan", entries });
  });

  test("a file that is not on the host has no location, and its diff is text that stays in its block", async () => {
    const model = scriptedModel([{ call: "write_file", args: { file_path: "/a.md", content: "```\n" } }, "Done."]);
    const editor = await openSession(createDeepAgent({ model }));

    await editor.prompt("Write");

    const text = expect.stringMatching(/^````diff\n[^]*\+```\n````$/);
    expect(editor.calls()).toMatchObject([{ locations: [], content: [{ content: { text } }] }]);
  });

  test("a command's output shows while it runs", async () => {
    const cwd = folderWith();
    const model = scriptedModel([{ call: "execute", args: { command: "echo $((6 * 7)); sleep 60" } }]);
    const agent = createDeepAgent({ model, backend: new RestrictedSubprocessBackend({ rootDir: cwd }) });
    const editor = await openSession(agent, { cwd });

    const turn = editor.prompt("Run");

    const running = { kind: "execute", status: "in_progress", content: [{ content: { text: "```\n42\n```" } }] };
    await expect.poll(() => editor.calls(), { timeout: 20_000 }).toMatchObject([running]);
    await editor.cancel();
    expect(await turn).toBe("cancelled");
  });

  test("a warning is a notice where the editor has them", async () => {
    const noisy = defineMiddleware({
      name: "noisy",
      beforeAgent: (_, { emit }) => emit({ type: "warning", source: "noisy", message: "Careful." }),
    });
    const agent = createAgent({ model: scriptedModel(() => "Hi."), middleware: [noisy] });
    const [plain, modern] = [
      await openSession(agent),
      await openSession(agent, { capabilities: { session: { notices: {} } } }),
    ];

    await Promise.all([plain.prompt("Hi"), modern.prompt("Hi")]);

    expect(plain.text()).toContain("noisy: Careful.");
    expect(modern.updates).toContainEqual({ sessionUpdate: "notice", severity: "warning", title: "noisy: Careful." });
  });
});

describe("how a turn ends", () => {
  test.each<[string, ScriptStep]>([
    ["max_tokens", { text: "Half", cutOff: true }],
    ["max_turn_requests", { call: "work" }],
    ["refusal", new AIMessage({ content: "No.", response_metadata: { finish_reason: "content_filter" } })],
  ])("%s", async (reason, step) => {
    const agent = createAgent({ model: scriptedModel([step]), tools: [toolOf("work", () => "ok")], maxTurns: 1 });

    expect(await (await openSession(agent)).prompt("Go")).toBe(reason);
  });

  test("a model's failure is an error with its cause, and /continue tries again", async () => {
    const model = scriptedModel([new Error("The key has expired."), "Back."]);
    const editor = await openSession(createAgent({ model }));

    await expect(editor.prompt("Hi")).rejects.toThrow("The key has expired.");
    await editor.prompt("/continue");
    await editor.prompt("/continue");

    expect(model.requests[1]?.messages.map(({ text }) => text)).toEqual(["Hi"]);
    expect(editor.text()).toMatch(/^Back\.\s+There is no unfinished run/);
  });

  test("cancel stops the run, and a prompt that follows at once works", async () => {
    const hang = vi.fn((_, { signal }) => sleep(60_000, signal));
    const model = scriptedModel([{ call: "hang" }, "Something else."]);
    const editor = await openSession(createAgent({ model, tools: [toolOf("hang", hang)] }));
    const first = editor.prompt("Hang");
    await expect.poll(() => hang).toHaveBeenCalled();
    await expect(editor.prompt("Too early")).rejects.toThrow("still working");

    void editor.cancel();
    const second = editor.prompt("Do something else");

    expect([await first, await second]).toEqual(["cancelled", "end_turn"]);
    expect([editor.statuses(), editor.text()]).toEqual([["hang: failed"], "Something else."]);
  });

  test("/continue runs a cancelled call again, as the same call", async () => {
    const work = vi.fn().mockImplementationOnce((_, { signal }) => editor.cancel().then(() => sleep(60_000, signal)));
    const model = scriptedModel([{ call: "work" }, "Done."]);
    const editor = await openSession(createAgent({ model, tools: [toolOf("work", work)] }));

    expect([await editor.prompt("Go"), await editor.prompt("/continue")]).toEqual(["cancelled", "end_turn"]);

    expect(editor.statuses()).toEqual(["work: completed"]);
    expect(editor.updates.filter(({ sessionUpdate }) => sessionUpdate === "tool_call")).toHaveLength(1);
  });

  test("a cancel that comes right behind its prompt is not missed", async () => {
    const editor = await openSession(createAgent({ model: scriptedModel(never) }));

    const [reason] = await Promise.all([editor.prompt("Hi"), editor.cancel()]);

    expect(reason).toBe("cancelled");
  });
});

describe("prompts", () => {
  test("links and attachments reach the model under the paths of its tools, and images as images", async () => {
    const cwd = folderWith();
    const model = scriptedModel(["Seen."]);
    const editor = await openSession(createAgent({ model, backend: new FilesystemBackend({ rootDir: cwd }) }), { cwd });

    await editor.prompt(
      { type: "resource_link", name: "a b.ts", uri: `file://${cwd}/a%20b.ts#L3` },
      { type: "resource", resource: { uri: `file://${cwd}/c.md`, text: "```\nunsaved" } },
      { type: "resource", resource: { uri: "notes://1", blob: btoa("in a blob") } },
      { type: "resource", resource: { uri: `file://${cwd}/d.pdf`, blob: "JVBERi0x", mimeType: "application/pdf" } },
      PIXEL,
    );

    expect(model.requests[0]?.messages[0]?.content).toEqual([
      { type: "text", text: "[a b.ts](/a b.ts#L3)" },
      { type: "text", text: "\nThe user attached /c.md:\n````\n```\nunsaved\n````\n" },
      { type: "text", text: "\nThe user attached notes://1:\n```\nin a blob\n```\n" },
      { type: "file", mimeType: "application/pdf", data: "JVBERi0x", metadata: { filename: "d.pdf" } },
      PIXEL,
    ]);
  });

  test("one that no model could take is refused, and stays out of the thread", async () => {
    const model = scriptedModel(["Fine."]);
    const editor = await openSession(createAgent({ model }));

    await expect(editor.prompt(" ")).rejects.toThrow("It is empty.");
    await expect(editor.prompt("x".repeat(4_000_001))).rejects.toThrow("The limit is 4000000.");
    await expect(editor.prompt({ ...PIXEL, mimeType: "image/tiff" })).rejects.toThrow("no image/tiff");
    await expect(editor.prompt({ ...PIXEL, type: "audio" })).rejects.toMatchObject({ code: -32602 });
    const binary = editor.prompt({ type: "resource", resource: { uri: "a.bin", blob: "AAECAw==" } });
    await expect(binary).rejects.toThrow("a.bin is not text");
    await editor.prompt("Hi");

    expect(model.requests[0]?.messages).toHaveLength(1);
  });
});

describe("sessions", () => {
  test("an agent with no checkpointer remembers each session by itself, and does not offer to load one", async () => {
    const model = scriptedModel(({ messages }) => `${messages.length} `);
    const editor = connect(createAgent({ model }));
    const { agentCapabilities } = await editor.initialize();

    for (const prompts of [["a", "b"], ["c"]]) {
      await editor.open(tmpdir());
      for (const text of prompts) await editor.prompt(text);
    }

    expect([editor.text(), agentCapabilities?.loadSession]).toEqual(["1 3 1 ", false]);
  });

  test("load replays the history and the plan, and resume does not", async () => {
    const model = scriptedModel([
      [{ call: "write_todos", args: { todos: [{ content: "Look", status: "completed" }] } }, { call: "ls" }],
      "Empty.",
      "Again.",
    ]);
    const agent = createDeepAgent({ model, checkpointer: new MemorySaver() });
    const first = await openSession(agent);
    await first.prompt("Look", PIXEL);
    const { sessionId } = first;
    const [loaded, resumed] = [await openSession(agent), await openSession(agent)];

    await loaded.load(sessionId, tmpdir());
    await resumed.agent.request("session/resume", { sessionId, cwd: tmpdir() });
    await Object.assign(resumed, { sessionId }).prompt("More");

    expect([loaded.text("user_message_chunk"), loaded.text()]).toEqual(["Look<image>", "Empty."]);
    expect(loaded.calls()).toEqual(first.calls());
    expect(loaded.updates.at(-1)).toMatchObject({ sessionUpdate: "plan", entries: [{ content: "Look" }] });
    expect(resumed.text()).toBe("Again.");
  });

  test("a session with no message yet loads, and an unknown one says why it does not", async () => {
    const editor = await openSession(createAgent({ model: scriptedModel(["Hi."]), checkpointer: new MemorySaver() }));

    await editor.load(editor.sessionId, tmpdir());
    await editor.prompt("Hi");

    expect(editor.text()).toBe("Hi.");
    await expect(editor.load("lost", tmpdir())).rejects.toMatchObject({
      code: -32002,
      message: expect.stringContaining("deleted"),
    });
    await expect(editor.prompt("Hi")).rejects.toThrow("It is not open.");
    await expect(editor.open("relative")).rejects.toThrow("absolute path of a folder");
  });

  test("the agent keeps what withConfig gave it", async () => {
    const seen = vi.fn();
    const spy = defineMiddleware({ name: "spy", beforeAgent: (_, { userId, context }) => void seen(userId, context) });
    const contextSchema = z.object({ plan: z.string() });
    const agent = createAgent({ model: scriptedModel(["Hi."]), middleware: [spy], contextSchema });
    const config = { configurable: { user_id: "ada" }, context: { plan: "pro" } };

    await (await openSession(agent.withConfig(config))).prompt("Hi");

    expect(seen).toHaveBeenCalledWith("ada", { plan: "pro" });
  });

  test("a function builds an agent for each session, and close stops its run and then frees what it holds", async () => {
    const freed = vi.fn();
    const model = scriptedModel(never);
    const cwd = folderWith();
    const editor = await openSession(
      ({ id, cwd: folder, onClose }) => {
        onClose(() => freed(id));
        return createAgent({ model, systemPrompt: folder });
      },
      { cwd },
    );
    const turn = editor.prompt("Hi");
    await expect.poll(() => model.requests[0]?.system).toBe(cwd);

    await editor.agent.request("session/close", { sessionId: editor.sessionId });

    expect(await turn).toBe("cancelled");
    expect(freed.mock.calls).toEqual([[editor.sessionId]]);
  });

  test("a function that throws gives the editor its reason, and what it had opened is closed", async () => {
    const freed = vi.fn();
    const opening = openSession(({ onClose }) => {
      onClose(freed);
      throw new Error("Set DEEP_MODEL.");
    });

    await expect(opening).rejects.toThrow("Set DEEP_MODEL.");
    expect(freed).toHaveBeenCalledOnce();
  });

  test("anything but an agent is refused", async () => {
    await expect(serveAcp({ agent: {} as never })).rejects.toMatchObject({ code: "invalid_options" });
    await expect(openSession(() => ({}) as never)).rejects.toThrow("must return what createAgent");
  });
});
