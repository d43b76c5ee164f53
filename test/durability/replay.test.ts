import { type BaseCheckpointSaver, emptyCheckpoint, MemorySaver } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { KINDS, openStorage, querySql, startDatabase } from "#support/durability/databases.js";

const CHANNELS = ["a", "b", "c"];
const channel = fc.constantFrom(...CHANNELS);

/** Checkpoints in a tree. Each sets some channels, empties others, and has tasks that wrote from it. */
const trees = fc.array(
  fc.record({
    parentsBack: fc.constantFrom(1, 1, 1, 1, 2, 4),
    changes: fc.dictionary(channel, fc.constantFrom("stored", "emptied", "emptied")),
    tasks: fc.uniqueArray(
      fc.record({
        id: fc.constantFrom("1", "2", "Z", "z"),
        path: fc.constantFrom("", "~a", "~B", "~\uff5e", "~😀"),
        channels: fc.array(channel, { minLength: 1, maxLength: 12 }),
      }),
      { maxLength: 3, selector: ({ id }) => id },
    ),
  }),
  { minLength: 1, maxLength: 14, size: "max" },
);
type Tree = typeof trees extends fc.Arbitrary<infer Value> ? Value : never;

async function plant(saver: BaseCheckpointSaver, tree: Tree, scope: object, label = "") {
  const nodes: { config: { configurable?: object }; versions: object }[] = [];
  for (const [index, { parentsBack, changes, tasks }] of tree.entries()) {
    const parent = nodes[index - parentsBack] ?? { config: { configurable: scope }, versions: {} };
    const changed = Object.keys(changes);
    const newVersions = Object.fromEntries(changed.map((name) => [name, index + 1 / 3]));
    const checkpoint = {
      ...emptyCheckpoint(),
      id: String(100 + index),
      channel_versions: { ...parent.versions, ...newVersions },
      channel_values: {
        ...(index >= parentsBack && (await saver.get(parent.config))?.channel_values),
        ...Object.fromEntries(changed.map((name) => [name, `${name} at ${index}${label}`])),
      },
    };
    for (const name of changed) if (changes[name] === "emptied") delete checkpoint.channel_values[name];
    const config = await saver.put(
      parent.config,
      checkpoint,
      { source: "loop", step: index, parents: {} },
      newVersions,
    );
    for (const { id, path, channels } of tasks) {
      await saver.putWrites(
        config,
        channels.map((name, at) => [name, `${index}/${id}/${at}${label}`]),
        id,
        path,
      );
    }
    nodes.push({ config, versions: checkpoint.channel_versions });
  }
  return nodes.map(({ config }) => config);
}

/** LangGraph's own walk, one `getTuple` at a time. */
const stockWalk = (saver: BaseCheckpointSaver, config: object, channels = CHANNELS) =>
  Object.getPrototypeOf(MemorySaver.prototype).getDeltaChannelHistory.call(saver, { config, channels });

/** What a load of the checkpoint would use. */
async function stateAt(saver: BaseCheckpointSaver, config: object) {
  const { checkpoint, pendingWrites } = (await saver.getTuple(config))!;
  const channels = Object.keys(checkpoint.channel_versions).filter((name) => !(name in checkpoint.channel_values));
  const histories = await saver.getDeltaChannelHistory({ config, channels });
  const replayed = channels
    .sort()
    .map((name) => [histories[name]?.seed, histories[name]?.writes.map((write) => write[2])]);
  return { checkpoint, pendingWrites, replayed };
}

describe.each(KINDS)("replay on %s", async (kind) => {
  const database = await startDatabase(kind);
  const { checkpointer, close } = await openStorage(database.address);
  const stock = kind === "postgres" ? PostgresSaver.fromConnString(database.address) : undefined;
  afterAll(async () => {
    await Promise.all([close(), stock?.end()]);
    await database.stop();
  });

  test("the history of every checkpoint equals LangGraph's own walk, whichever saver wrote it", async () => {
    await fc.assert(
      fc.asyncProperty(trees, trees, fc.boolean(), async (root, subgraph, byStock) => {
        const thread_id = crypto.randomUUID();
        const [writer, memory] = [(byStock && stock) || checkpointer, new MemorySaver()];
        for (const [checkpoint_ns, tree] of Object.entries({ "": root, "tools:1": subgraph })) {
          await plant(memory, tree, { thread_id, checkpoint_ns });
          const configs = await plant(writer, tree, { thread_id, checkpoint_ns });
          for (const config of [...configs, { configurable: { thread_id, checkpoint_ns } }]) {
            const history = await checkpointer.getDeltaChannelHistory({ config, channels: CHANNELS });
            const expected = await stockWalk(stock ?? memory, config);
            for (const entry of Object.values<any>(expected)) if (!("seed" in entry)) entry.isWhole = true;
            expect(history).toStrictEqual(expected);
          }
        }
      }),
      { seed: 7, numRuns: 30 },
    );
  });

  test.runIf(stock)(
    "a worker that has read a thread sees each later change to it, and none of a caller's",
    async () => {
      const other = await openStorage(database.address);
      onTestFinished(other.close);
      const writer = other.checkpointer;
      const changes = fc.array(
        fc.record({
          change: fc.constantFrom("none", "none", "none", "late write", "branch", "replant", "prune", "lose"),
          at: fc.nat(),
          readAt: fc.nat(),
          channels: fc.subarray(CHANNELS, { minLength: 1 }),
        }),
        { minLength: 12, maxLength: 12 },
      );
      await fc.assert(
        fc.asyncProperty(trees, trees, changes, async (tree, otherTree, steps) => {
          const scope = { thread_id: crypto.randomUUID(), checkpoint_ns: "" };
          let configs: any[] = await plant(writer, tree, scope);
          for (const [step, { change, at, readAt, channels }] of steps.entries()) {
            const place = configs[at % configs.length];
            if (change === "late write")
              await writer.putWrites(place, [[channels[0]!, new Uint8Array([step])]], `${step}`);
            if (change === "branch") {
              const checkpoint = { ...emptyCheckpoint(), id: String(200 + step) };
              configs.push(await writer.put(place, checkpoint, { source: "fork", step, parents: {} }, {}));
            }
            if (change === "replant") {
              await writer.deleteThread(scope.thread_id);
              configs = await plant(writer, at % 2 ? otherTree : tree, scope, `, planted at ${step}`);
            }
            if (change === "prune") await writer.prune(scope.thread_id, { keep: 1 + (at % 4) });
            if (change === "lose") {
              const where = `thread_id = '${scope.thread_id}' and checkpoint_id = '${place.configurable.checkpoint_id}'`;
              await querySql(database, `delete from checkpoints where ${where}`);
            }

            for (const config of [configs[readAt % configs.length], { configurable: scope }]) {
              const expected = await stockWalk(stock!, config, channels);
              const history = await checkpointer.getDeltaChannelHistory({ config, channels });
              for (const name of channels) expect({ ...history[name], isWhole: undefined }).toEqual(expected[name]);
              for (const { writes } of Object.values(history)) {
                for (const [, , value] of writes.splice(0)) if (value instanceof Uint8Array) value.fill(255);
              }
            }
          }
        }),
        { seed: 7, numRuns: 25, endOnFailure: true },
      );
    },
  );

  test("pruning, once and again, changes nothing that a kept checkpoint loads", async () => {
    await fc.assert(
      fc.asyncProperty(trees, fc.integer({ min: 1, max: 6 }), async (tree, most) => {
        const thread_id = crypto.randomUUID();
        let configs = await plant(checkpointer, tree, { thread_id, checkpoint_ns: "" });
        for (const keep of [most, most, 1]) {
          const kept = configs.slice(-keep);
          const before = await Promise.all(kept.map((config) => stateAt(checkpointer, config)));

          expect(await checkpointer.prune(thread_id, { keep })).toBe(configs.length - kept.length);

          for (const saver of [checkpointer, stock ?? checkpointer]) {
            expect(await Promise.all(kept.map((config) => stateAt(saver, config)))).toEqual(before);
          }
          for (const config of configs.slice(0, -keep)) expect(await checkpointer.getTuple(config)).toBeUndefined();
          configs = [];
          for await (const { config } of checkpointer.list({ configurable: { thread_id } })) configs.unshift(config);
          expect(configs).toEqual(kept);
        }
      }),
      { seed: 7, numRuns: 40 },
    );
  });

  test("a channel with no seed is whole in a young or pruned thread, and not if an ancestor was deleted", async () => {
    const line: Tree = [{ a: "emptied" }, {}, { b: "stored" }, { b: "emptied" }, {}].map((changes: any) => ({
      parentsBack: 1,
      changes,
      tasks: [{ id: "1", path: "", channels: ["a"] }],
    }));
    const historyOf = (thread_id: string, checkpoint_id?: string) =>
      checkpointer.getDeltaChannelHistory({
        config: { configurable: { thread_id, checkpoint_id } },
        channels: ["a", "b"],
      });
    const seeded = { seed: "b at 2", writes: [] };
    for (const thread_id of ["young", "cut"]) await plant(checkpointer, line, { thread_id, checkpoint_ns: "" });
    const [thread, id] = kind === "sqlite" ? ["thread", "id"] : ["thread_id", "checkpoint_id"];
    await querySql(database, `delete from checkpoints where ${thread} = 'cut' and ${id} = '101'`);

    expect((await historyOf("unborn")).a).toEqual({ writes: [], isWhole: true });
    expect((await historyOf("young", "100")).a).toEqual({ writes: [], isWhole: true });
    expect((await historyOf("cut", "101")).a).toEqual({ writes: [], isWhole: false });
    for (const keep of [2, 1, 1]) {
      expect(await historyOf("young")).toEqual({ a: { writes: expect.any(Array), isWhole: true }, b: seeded });
      expect(await historyOf("cut")).toEqual({ a: { writes: expect.any(Array), isWhole: false }, b: seeded });
      for (const threadId of ["young", "cut"]) await checkpointer.prune(threadId, { keep });
    }
  });

  test("a checkpoint that is its own ancestor does not hang the walk", async () => {
    const at = (checkpoint_id: string) => ({ configurable: { thread_id: "circle", checkpoint_ns: "", checkpoint_id } });
    for (const [id, parent] of Object.entries({ a: "b", b: "c", c: "d", d: "b" })) {
      await checkpointer.put(at(parent), { ...emptyCheckpoint(), id }, { source: "loop", step: 0, parents: {} }, {});
    }

    expect(await checkpointer.getDeltaChannelHistory({ config: at("a"), channels: ["a"] })).toEqual({
      a: { writes: [], isWhole: false },
    });
  });
});
