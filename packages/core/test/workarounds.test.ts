import { AIMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import {
  Annotation,
  Command,
  DeltaChannel,
  InMemoryStore,
  interrupt,
  MemorySaver,
  Overwrite,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";

const State = Annotation.Root({
  latest: Annotation(),
  list: Annotation({ reducer: (list: unknown[], added: unknown[]) => [...list, ...added], default: () => [] }),
});
const thread = (thread_id = "1") => ({ configurable: { thread_id } });

/** A plain graph, with none of Deep in it, whose nodes all run in its one step. */
function graphOf(nodes, options = {}, state: any = State) {
  const graph: any = new StateGraph(state);
  for (const [name, node] of Object.entries(nodes)) graph.addNode(name, node).addEdge(START, name);
  return graph.compile(options);
}

// Each test shows what LangGraph or LangChain does, and is named for the code that works round it. When an upgrade
// makes one fail, that code can go as soon as our version range leaves the older releases behind.
describe("still needed", () => {
  test("AgentGraph.streamEvents: run.abort() leaves the run going", async () => {
    let seen;
    let release;
    const node = (_, { signal }) => new Promise((resolve) => ([seen, release] = [signal, () => resolve({})]));
    const run = await graphOf({ node }).streamEvents({ latest: 1 }, { version: "v3" });
    await vi.waitFor(() => expect(seen).toBeDefined());

    run.abort();
    await new Promise(setImmediate);

    expect(seen.aborted).toBe(false);
    release();
  });

  test("AgentGraph.stream: a graph with a checkpointer of its own is saved in its caller's", async () => {
    const own = new MemorySaver();
    const inner = graphOf({ node: () => ({ latest: 1 }) }, { checkpointer: own });
    const node = (_, config) =>
      inner.invoke({ latest: 0 }, { configurable: { ...config.configurable, thread_id: "own" } });

    await graphOf({ node }, { checkpointer: new MemorySaver() }).invoke({ latest: 0 }, thread());

    expect(own.storage).toEqual({});
  });

  test("STRICT_RESUME: an answer that fits no interrupt runs the step again", async () => {
    const node = vi.fn(() => ({ latest: interrupt("Sure?") }));
    const graph = graphOf({ node }, { checkpointer: new MemorySaver() });
    await graph.invoke({ latest: 0 }, thread());

    await graph.invoke(new Command({ resume: { ["0".repeat(32)]: "Yes." } }), thread());

    expect(node).toHaveBeenCalledTimes(2);
  });

  test("markInterrupts: the same question, asked again by a retry, does not get the same answer", async () => {
    const node = () => ({ list: [interrupt("Sure?"), interrupt("Sure?")] });
    const graph = graphOf({ node }, { checkpointer: new MemorySaver() });
    await graph.invoke({ latest: 0 }, thread());

    expect(await graph.invoke(new Command({ resume: "Yes." }), thread())).toHaveProperty("__interrupt__");
  });

  test("unwrapStore: a node gets a wrapper that hides the store's own fields", async () => {
    const store = Object.assign(new InMemoryStore(), { lock: "here" });
    const node = (_, config) => ({ latest: "lock" in config.store });

    expect(await graphOf({ node }, { store }).invoke({ latest: 0 })).toMatchObject({ latest: false });
  });

  test("checkChannels: a write to a channel that does not exist is dropped in silence", async () => {
    const node = (_, { configurable }) => void configurable.__pregel_send([["branch:to:nowhere", null]]);

    expect(await graphOf({ node }).invoke({ latest: 0 })).toEqual({ latest: 0, list: [] });
  });

  test("LatestValue: two parallel writes to one key fail the run", async () => {
    const graph = graphOf({ a: () => ({ latest: "a" }), b: () => ({ latest: "b" }) });

    await expect(graph.invoke({ latest: 0 })).rejects.toThrow("one value per step");
  });

  test("SharedStep: a step's writes are applied in the order of its tasks, and not of time", async () => {
    const slow = () => new Promise((resolve) => setImmediate(() => resolve({ list: ["later"] })));

    const { list } = await graphOf({ a: slow, b: () => ({ list: ["sooner"] }) }).invoke({ latest: 0 });

    expect(list).toEqual(["later", "sooner"]);
  });

  test("Draft: a write that follows an Overwrite in its step is dropped", async () => {
    const update: [string, unknown][] = [
      ["list", new Overwrite(["new"])],
      ["list", ["added"]],
    ];

    expect(await graphOf({ node: () => new Command({ update }) }).invoke({ latest: 0 })).toMatchObject({
      list: ["new"],
    });
  });

  test("recoverResults: a new input drops what the finished tasks of an open step wrote", async () => {
    const work = ({ latest }) => ({ list: [latest] });
    const ask = ({ latest }) => (latest === "first" ? interrupt("Sure?") : {});
    const graph = graphOf({ work, ask }, { checkpointer: new MemorySaver() });
    await graph.invoke({ latest: "first" }, thread());

    expect(await graph.invoke({ latest: "second" }, thread())).toMatchObject({ list: ["second"] });
  });

  test("stoppedBy: a subgraph in a resumed step does not get the caller's signal", async () => {
    const stop = new AbortController();
    let seen;
    const inner = graphOf({ node: (_, { signal }) => (interrupt("Sure?"), stop.abort(), (seen = signal.aborted), {}) });
    const node = async () => {
      for await (const _ of await inner.stream({ latest: 0 }));
      return {};
    };
    const graph = graphOf({ node }, { checkpointer: new MemorySaver() });
    await graph.invoke({ latest: 0 }, thread());

    await graph.invoke(new Command({ resume: "yes" }), { ...thread(), signal: stop.signal }).catch(() => {});

    expect(seen).toBe(false);
  });

  test("fromLastOverwrite: two Overwrites in a step fail it", async () => {
    const node = () => ({ list: new Overwrite([1]) });

    await expect(graphOf({ a: node, b: node }).invoke({ latest: 0 })).rejects.toThrow("only one Overwrite");
  });

  test("withoutUsedAnswer: an answer without an id also answers the next question", async () => {
    const node = () => ({ list: [interrupt("First?"), interrupt("Second?")] });
    const graph = graphOf({ node }, { checkpointer: new MemorySaver() });
    await graph.invoke({ latest: 0 }, thread());
    await graph.invoke(new Command({ resume: "yes" }), thread());

    expect(await graph.invoke(null, thread())).toMatchObject({ list: ["yes", "yes"] });
  });

  test("AgentGraph._prepareStateSnapshot: an interrupt that has had its answer is still listed", async () => {
    const node = () => ({ list: [interrupt("Sure?")] });
    const graph = graphOf({ a: node, b: node }, { checkpointer: new MemorySaver() });
    const [{ id }] = (await graph.invoke({ latest: 0 }, thread())).__interrupt__;
    await graph.invoke(new Command({ resume: { [id]: "yes" } }), thread());

    expect((await graph.getState(thread())).tasks.flatMap(({ interrupts }) => interrupts)).toHaveLength(2);
  });

  test("checkHistory: a delta channel whose earlier checkpoints are gone loads as empty", async () => {
    const checkpointer = new MemorySaver();
    const log = new DeltaChannel((all: unknown[], updates: unknown[]) => [...all, ...updates.flat()]);
    const graph = graphOf({ node: () => ({ log: ["kept"] }) }, { checkpointer }, Annotation.Root({ log }));
    await graph.invoke({ log: [] }, thread());
    const saved = checkpointer.storage["1"][""];
    for (const id of Object.keys(saved).toSorted().slice(0, -1)) delete saved[id];

    expect((await graph.getState(thread())).values.log).toEqual([]);
  });

  test("GuardedSaver.putWrites: a task that an abort kept from starting is saved as finished", async () => {
    const checkpointer = new MemorySaver();
    const stop = new AbortController();
    const putWrites = vi.spyOn(checkpointer, "putWrites");
    const slow = () => new Promise((resolve) => setTimeout(() => (stop.abort(), resolve({}))));
    const graph = graphOf({ a: () => ({}), b: slow, c: slow, d: () => ({ list: [1] }) }, { checkpointer });

    await graph.invoke({ latest: 0 }, { ...thread(), maxConcurrency: 2, signal: stop.signal }).catch(() => {});

    const writesOfLast = () => putWrites.mock.calls.find(([, , , path]) => path?.endsWith("d"))?.[1];
    await vi.waitFor(() => expect(writesOfLast()).toEqual([["__no_writes__", null]]));
  });

  test("LoopNode: with a maxConcurrency of 1, a step ends after its first task", async () => {
    const node = vi.fn(() => ({}));

    await graphOf({ a: node, b: node }).invoke({ latest: 0 }, { maxConcurrency: 1 });

    expect(node).toHaveBeenCalledOnce();
  });

  test("markAsMessagesReducer: a message that is a plain object gets no id from a delta channel with another's reducer", async () => {
    const messages = new DeltaChannel((log: unknown[], updates: unknown[]) => [...log, ...updates.flat()]);
    const graph = graphOf({ node: () => ({}) }, { checkpointer: new MemorySaver() }, Annotation.Root({ messages }));

    const result = await graph.invoke({ messages: [{ role: "user", content: "Hi" }] }, thread());

    expect(result.messages[0].id).toBeUndefined();
  });

  test("withFields: a field that a message was not made with is not saved", () => {
    const message = Object.assign(new AIMessage("Hi"), { name: "late" });

    expect(JSON.stringify(message)).not.toContain("late");
  });
});

// Threads hold hashes by it: an approval's digest, a background task's id, the folder of a long thread id. It is not the
// standard SHA-256. If LangChain corrects that, those must go on being made the old way.
test("LangChain's sha256 gives what it gave in 1.5", () => {
  expect(sha256("abc")).toBe("f2bcc45e9241238c56c44b79bd89600146d738dbcd84043613e0043b4f552075");
});
