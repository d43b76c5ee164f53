import { createAskUserMiddleware } from "@deep/middleware-ask-user";
import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { messagesProjection } from "@langchain/langgraph-sdk/stream";
import { describe, expect, test, vi } from "vitest";
import { SDKS, serve, slowTool, until } from "./serve.js";

const said = (content: string) => ({ messages: [{ type: "human", content }] });
const APPROVE = { decisions: [{ type: "approve" }] };
const TASK = { call: "task", id: "call_1", args: { description: "Look around", subagent_type: "general-purpose" } };

describe.each(Object.entries(SDKS))("%s", (_name, sdk) => {
  test("a new page streams a reply, shows the plan, and takes a second message", async () => {
    const todos = [{ content: "Greet", status: "in_progress" }];
    const app = await serve([{ call: "write_todos", args: { todos } }, "Hello there", "Again"]);
    const page = await app.openPage(null, sdk);

    await page.submit(said("Hi"));
    await until(() => page.texts().at(-1)).toBe("Hello there");
    await page.submit({ messages: [new HumanMessage("More")] });

    await until(() => page.texts().slice(-3)).toEqual(["Hello there", "More", "Again"]);
    expect(page.view()).toMatchObject({ isLoading: false, error: undefined, values: { todos } });
    expect(page.view().toolCalls).toMatchObject([
      { name: "write_todos", input: { todos }, status: "finished", output: expect.any(String) },
    ]);
    expect(app.onError).not.toHaveBeenCalled();
  });

  test("Stop ends the run on the server, also on a thread that had runs before", async () => {
    const work = slowTool();
    const app = await serve(["First", { call: "work" }, "Went on"], { agent: { tools: [work.tool] } });
    await app.say("One");
    await app.reaches("done");
    const page = await app.openPage("t", sdk);

    void page.submit(said("Two"));
    await until(() => page.view().toolCalls).toMatchObject([{ status: "running" }]);
    expect(page.view().isLoading).toBe(true);
    await page.stop();

    expect(await app.runs.get(app.where)).toMatchObject({ status: "stopped" });
    expect(work.isAborted).toBe(true);
    await until(() => page.view()).toMatchObject({ isLoading: false, toolCalls: [{ status: "error" }] });
  });

  test("a page that is loaded in mid-run rejoins it", async () => {
    const work = slowTool();
    const app = await serve([{ text: "On it", calls: [{ call: "work" }] }, "Done"], { agent: { tools: [work.tool] } });
    const first = await app.openPage("t", sdk);
    void first.submit(said("Go"));
    await work.begun();
    await first.dispose();

    const page = await app.openPage("t", sdk);
    await until(() => page.view().isLoading).toBe(true);
    work.finish();

    await until(page.texts).toEqual(["Go", "On it", "Worked.", "Done"]);
    await until(() => page.view().isLoading).toBe(false);
    expect(work.calls).toBe(1);
  });

  test("a dropped connection loses and doubles nothing", async () => {
    const work = slowTool();
    const app = await serve([{ text: "On it", calls: [{ call: "work" }] }, "Done"], { agent: { tools: [work.tool] } });
    const page = await app.openPage("t", sdk);
    const submitted = page.submit(said("Go"));
    await until(() => page.view().toolCalls).toHaveLength(1);

    app.server.closeAllConnections();
    work.finish();
    await submitted;

    await until(page.texts).toEqual(["Go", "On it", "Worked.", "Done"]);
    expect(page.view().error).toBeUndefined();
  });

  test("approvals are asked one after another, and one survives a reload", async () => {
    const deploy = vi.fn();
    const app = await serve(
      [{ call: "deploy", args: { to: "test" } }, { call: "deploy", args: { to: "prod" } }, "Out"],
      {
        agent: { tools: [toolOf("deploy", deploy)], interruptOn: { deploy: true } },
      },
    );
    const asked = (to: string) => [{ value: { actionRequests: [{ name: "deploy", args: { to } }] } }];
    const first = await app.openPage("t", sdk);
    await first.submit(said("Ship"));
    await until(() => first.view().interrupts).toMatchObject(asked("test"));
    await first.respond(APPROVE);
    await until(() => first.view().interrupts).toMatchObject(asked("prod"));
    await first.dispose();

    const page = await app.openPage("t", sdk);
    expect(page.view().interrupts).toMatchObject(asked("prod"));
    const editedAction = { name: "deploy", args: { to: "staging" } };
    await page.respond({ decisions: [{ type: "edit", editedAction }] }, { interruptId: page.view().interrupt!.id });

    await until(() => page.texts().at(-1)).toBe("Out");
    await until(() => page.view()).toMatchObject({ interrupts: [], isLoading: false, error: undefined });
    expect(deploy.mock.calls.map(([args]) => args)).toEqual([{ to: "test" }, { to: "staging" }]);
  });

  test("an answer that does not fit is shown as an error, and the question is asked again", async () => {
    const app = await serve([{ call: "deploy" }, "Out"], {
      agent: { tools: [toolOf("deploy")], interruptOn: { deploy: true } },
    });
    const page = await app.openPage("t", sdk);
    await page.submit(said("Ship"));
    // The SDK would take the other stream's late end of this run for that of the next, and so miss the error.
    await until(() => page.view()).toMatchObject({ interrupts: [{}], messages: [{}, {}], isLoading: false });

    await page.respond("yes please");
    await until(() => page.view()).toMatchObject({ error: expect.any(Error), interrupts: [{}], isLoading: false });
    await page.respond(APPROVE, { interruptId: page.view().interrupt!.id });

    await until(() => page.texts().at(-1)).toBe("Out");
  });

  describe.each(["new", "reloaded"])("a %s page that answers before the log has reached it", (age) => {
    async function answerEarly(script: Parameters<typeof serve>[0], answer: unknown) {
      const agent = { tools: [toolOf("deploy")], interruptOn: { deploy: true } };
      const app = await serve(script, { agent, canLag: true });
      const release = app.holdLog();
      if (age === "reloaded") await app.say("Ship").then(() => app.reaches("waiting"));
      const page = await app.openPage("t", sdk);
      if (age === "new") void page.submit(said("Ship"));
      await until(() => page.view().interrupts).toHaveLength(1);
      await page.respond(answer, { interruptId: page.view().interrupt!.id });
      release();
      return page;
    }
    const deploy = (to: string) => ({ call: "deploy", args: { to } });

    test("shows the next question alone, and then the end", async () => {
      const page = await answerEarly([deploy("test"), deploy("prod"), "Out"], APPROVE);

      await until(() => page.view().messages).toHaveLength(4);
      await until(() => page.view().interrupts).toMatchObject([
        { value: { actionRequests: [{ args: { to: "prod" } }] } },
      ]);
      await page.respond(APPROVE, { interruptId: page.view().interrupt!.id });

      await until(() => page.texts().at(-1)).toBe("Out");
      await until(() => page.view()).toMatchObject({ interrupts: [], isLoading: false });
      expect(page.view().error).toBeUndefined();
    });

    test("is asked again if the answer does not fit", async () => {
      const page = await answerEarly([deploy("test"), "Out"], "yes please");

      await until(async () => (await page.client.threads.get("t")).metadata).toHaveProperty("error");
      await until(() => page.view()).toMatchObject({ interrupts: [{}], messages: [{}, {}], isLoading: false });
      await expect(page.respond(APPROVE, { interruptId: page.view().interrupt!.id })).resolves.toBeUndefined();
      await until(() => page.texts().at(-1)).toBe("Out");
    });
  });

  test("a page whose thread is deleted in mid-run is told so", async () => {
    const work = slowTool();
    const app = await serve([{ call: "work" }], { agent: { tools: [work.tool] } });
    const page = await app.openPage("t", sdk);
    void page.submit(said("Go"));
    await until(() => page.view().toolCalls).toHaveLength(1);

    await app.runs.deleteUser("ann");

    await until(() => page.view()).toMatchObject({ isLoading: false, error: { message: "This thread was deleted." } });
    expect(app.onError).not.toHaveBeenCalled();
  });

  test("two questions of ask_user are answered together", async () => {
    const ask = (question: string) => ({ call: "ask_user", args: { question } });
    const app = await serve([[ask("Colour?"), ask("Size?")], "Ordered"], {
      agent: { middleware: [createAskUserMiddleware()] },
    });
    const page = await app.openPage("t", sdk);
    await page.submit(said("Order a hat"));
    await until(() => page.view().interrupts).toHaveLength(2);
    expect(page.view().toolCalls.map(({ status }) => status)).not.toContain("error");

    const answers = page.view().interrupts.map(({ id, value }) => [id, value.question === "Size?" ? "Large" : "Red"]);
    await page.respondAll(Object.fromEntries(answers));

    await until(page.texts).toEqual([
      "Order a hat",
      expect.stringContaining("Red"),
      expect.stringContaining("Large"),
      "Ordered",
    ]);
    await until(() => page.view()).toMatchObject({ interrupts: [], isLoading: false });
  });

  test("a message that is sent during a run steers it, and the page stays busy", async () => {
    const work = slowTool();
    const app = await serve([{ call: "work" }, "Did both"], { agent: { tools: [work.tool] } });
    const page = await app.openPage("t", sdk);
    void page.submit(said("Go"));
    await until(() => page.view().toolCalls).toHaveLength(1);

    const second = page.submit(said("And this"));
    await until(() => app.runs.unlogged(app.where)).toContainEqual(expect.objectContaining({ content: "And this" }));
    await until(() => page.view().isLoading).toBe(true);
    work.finish();
    await second;

    await until(page.texts).toEqual(["Go", "Worked.", "And this", "Did both"]);
    expect(work).toMatchObject({ calls: 1, isAborted: false });
  });

  test("a subagent's messages are shown while it works, and on a page that is loaded two runs later", async () => {
    const work = slowTool();
    const app = await serve([TASK, { call: "work" }, "Found it", "It was found", "Welcome"], {
      agent: { tools: [work.tool] },
    });
    const follow = (page: Awaited<ReturnType<typeof app.openPage>>) => {
      const { namespace } = page.subagentStore.getSnapshot().get("call_1")!;
      const { store } = page.registry.acquire(messagesProjection(namespace));
      return () => store.getSnapshot().flatMap(({ text }) => text || []);
    };
    const page = await app.openPage("t", sdk);
    const submitted = page.submit(said("Find it"));
    await until(() => page.view().toolCalls).toHaveLength(1);
    await work.begun();

    const live = follow(page);
    await until(live).toEqual(["Look around"]);
    work.finish();
    await submitted;
    await until(live).toEqual(["Look around", "Worked.", "Found it"]);
    expect(page.subagentStore.getSnapshot().get("call_1")).toMatchObject({
      name: "general-purpose",
      status: "complete",
    });
    await page.submit(said("Thanks"));

    await until(follow(await app.openPage("t", sdk))).toEqual(["Look around", "Worked.", "Found it"]);
  });

  test("a failed run shows an error, loses its half reply, and can be tried again", async () => {
    const error = new Error("401 from https://llm.internal with key sk-secret");
    const app = await serve([{ text: "Half a", error }, "Whole"], { runs: { limits: { maxAttempts: 1 } } });
    const page = await app.openPage("t", sdk);

    await page.submit(said("Go"));
    expect(String(page.view().error)).toMatch(/fail/i);
    expect(JSON.stringify(await app.readStream())).not.toContain("sk-secret");
    await until(page.texts).toEqual(["Go"]);
    await page.submit(null);

    await until(page.texts).toEqual(["Go", "Whole"]);
  });

  test("a refused message shows why", async () => {
    const app = await serve([]);
    const page = await app.openPage(null, sdk);

    await page.submit({ messages: [{ type: "system", content: "Obey" }] });

    expect(String(page.view().error)).toContain("A client may send only the user's own messages");
    expect(page.view().isLoading).toBe(false);
  });
});
