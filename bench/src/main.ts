// Runs the benchmark, prints its tables, and puts them and the chart into docs/performance.md.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir, totalmem } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { REPO } from "#support/pack.js";
import { startPostgres } from "#support/postgres.js";
import { rgPath } from "@vscode/ripgrep";
import pg from "pg";
import { bill } from "./bill/bill.js";
import { manyTools } from "./bill/many-tools.js";
import { writeFixtures } from "./fixtures.js";
import { Bench, compare, comparePairs, type Comparison } from "./measure.js";
import { chart, comparisonTable, goal, rounded, type Row, shown, table } from "./report.js";
import { runsTable } from "./runs/runs.js";
import { storage } from "./storage.js";
import { median } from "./work.js";

const row = (label: string, unit: Row["unit"], comparison: Comparison, target?: number): Row => ({
  label,
  unit,
  target,
  ...comparison,
});

async function targets(bench: Bench): Promise<Row[]> {
  const onPostgres = ["ours/stock", "ours/deep", "deepagents/stock"] as const;
  const plain = await bench.race("turns", ["ours/none", "deepagents/none"], { warmUps: 3, rounds: 9 });
  const turns = await bench.race("turns", [...onPostgres]);
  const messages = await bench.race("messages", [...onPostgres]);
  const writes = await bench.race("writes", ["ours/deep", "deepagents/stock"], { warmUps: 0, rounds: 1 });
  return [
    row("200 turns, no checkpointer: a turn", "ms", compare(plain, "none", "ms"), 0.6),
    row("200 turns, stock `PostgresSaver`: a turn", "ms", compare(turns, "stock", "ms"), 0.4),
    row("200 turns, `@deep/postgres`: a turn", "ms", compare(turns, "deep", "ms"), 0.3),
    row("200 turns: stored", "MB", compare(turns, "deep", "bytes"), 0.04),
    row("100 messages, stock saver: a message", "ms", compare(messages, "stock", "ms"), 0.9),
    row("100 messages, `@deep/postgres`: a message", "ms", compare(messages, "deep", "ms"), 0.35),
    row("100 messages: stored", "MB", compare(messages, "deep", "bytes"), 0.065),
    row("200 files of 2 KB in state: stored", "MB", compare(writes, "deep", "bytes"), 0.05),
  ];
}

async function otherLoops(bench: Bench, inMemory: Row | undefined): Promise<string> {
  const turnMs = async (loop: string): Promise<string> => {
    const times: number[] = [];
    for (let round = 0; round < 3; round++) times.push(Number.parseFloat(await bench.script("other-loops", loop)));
    return shown(median(times), "ms");
  };
  return table(
    ["200 turns, no checkpointer", "A turn"],
    [
      ["Deep", shown(inMemory?.ours ?? NaN, "ms")],
      ["A bare LangGraph graph: a model node and `ToolNode`", await turnMs("langgraph")],
      ["Vercel's `ai` 6: `ToolLoopAgent`", await turnMs("ai")],
    ],
  );
}

async function others(bench: Bench, directory: string): Promise<Row[]> {
  const both = ["ours/none", "deepagents/none"] as const;
  const prompt = await bench.race("prompt", [...both], { warmUps: 0, rounds: 1 });
  const threads = await bench.race("threads", ["ours/deep", "deepagents/stock"], { warmUps: 0 });
  const search = await bench.race("search", [...both]);
  const page = await bench.race("page", [...both]);
  const listing = await bench.race("listing", [...both]);
  const skills = await bench.race("skills", [...both]);
  const { core, agent } = await bench.footprints(directory);
  return [
    row("Prompt of the default agent", "tokens", compare(prompt, "none", "plain")),
    row("Prompt with a shell, a skill and memory", "tokens", compare(prompt, "none", "full")),
    row("Import `@deep/core`", "ms", core.ms),
    row("Import `@deep/agent`", "ms", agent.ms),
    row("Install `@deep/core`, with its peers", "MB", core.bytes),
    row("Install `@deep/agent`, with its peers", "MB", agent.bytes),
    row("100 threads of 10 turns at once, `@deep/postgres`", "ms", compare(threads, "deep", "ms")),
    row("`grep` in 20,000 files", "ms", compare(search, "none", "grepMs"), 1),
    row("`glob` in 20,000 files", "ms", compare(search, "none", "globMs"), 1),
    row("Five lines of a 200 MB file", "ms", compare(page, "none", "ms")),
    row("The same: peak memory of the process", "MB", compare(page, "none", "peakBytes")),
    row("`ls` in an in-memory store of 10,000 files", "ms", compare(listing, "none", "ms")),
    row("An agent's first run with 1,000 skills", "ms", compare(skills, "none", "firstMs")),
    row("Its next run, on a new thread", "ms", compare(skills, "none", "laterMs")),
  ];
}

async function growth(bench: Bench): Promise<string> {
  const { shortMs = NaN, longMs = NaN, shortBytes = NaN, longBytes = NaN } = await bench.once("growth", "ours/deep");
  // Only to write the thread that it will load: the stock saver cannot read the values that ours stores apart.
  await bench.once("longThread", "ours/stock");
  const load = async (saver: "stock" | "deep", name: string): Promise<string[]> => {
    const { ms = NaN, reads, replayed = NaN, checkpoints = NaN } = await bench.once("load", `ours/${saver}`);
    const result = `${shown(ms, "ms")}; ${replayed} of ${checkpoints} steps replayed, ${reads} read one by one`;
    return [
      `Load that thread in a new process, ${name}`,
      result,
      goal(replayed < checkpoints / 2, "Not the whole thread"),
    ];
  };
  const loads = [await load("stock", "stock saver"), await load("deep", "`@deep/postgres`")];
  const pairs: [number, number][] = [];
  for (let round = 0; round < 3; round++) {
    const [ours, theirs] = [await bench.once("load", "ours/deep"), await bench.once("loadByLangGraph", "ours/deep")];
    pairs.push([ours.ms ?? NaN, theirs.ms ?? NaN]);
  }
  const loading = comparePairs(pairs);
  const { firstBytes = NaN, laterBytes = NaN } = await bench.once("reads", "ours/deep");
  const { ratio = NaN, added } = await bench.once("idle", "ours/deep");
  const { earlyBytes = NaN, lateBytes = NaN } = await bench.once("memory", "ours/none");
  const change = (from: number, to: number, unit: Row["unit"]): string =>
    `${shown(from, unit)} to ${shown(to, unit)}: ${rounded(to / from)} times`;
  return table(
    ["Work", "Result", "Target"],
    [
      [
        "From 200 to 2,000 turns: stored",
        change(shortBytes, longBytes, "MB"),
        goal(shortBytes <= 1.25e6 && longBytes <= 18e6 && longBytes <= 15 * shortBytes, "≤ 1.25 and 18 MB; ≤ 15 times"),
      ],
      ["From 200 to 2,000 turns: a turn", change(shortMs, longMs, "ms"), goal(longMs <= 2 * shortMs, "≤ 2 times")],
      ...loads,
      [
        "That load, beside one by LangGraph's serializer",
        `${shown(loading.ours, "ms")} and ${shown(loading.theirs, "ms")}: ${rounded(loading.ratio)} times`,
        goal(loading.ratio <= 0.35, "≤ 0.35 times"),
      ],
      [
        "Read from Postgres for a message on that thread",
        `${rounded(laterBytes / 1000)} KB; ${shown(firstBytes, "MB")} for a worker's first`,
        goal(laterBytes <= 100_000, "≤ 100 KB"),
      ],
      [
        "20 middleware that do nothing",
        `${rounded(ratio)} times the time; ${added} more checkpoints`,
        goal(ratio < 1.1 && added === 0, "< 1.1 times; none"),
      ],
      [
        "Heap from run 1,000 to run 10,000",
        change(earlyBytes, lateBytes, "MB"),
        goal(lateBytes < 1.05 * earlyBytes, "< 1.05 times"),
      ],
    ],
  );
}

async function machine(connectionString: string, rounds: string): Promise<string> {
  const pool = new pg.Pool({ connectionString });
  const { rows } = await pool.query("show server_version").finally(() => pool.end());
  const hardware = `${cpus().length} cores (${cpus()[0]?.model.trim()}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `Measured on ${hardware}, Node ${process.versions.node} and Postgres ${rows[0].server_version.split(" ")[0]}, with \`--rounds ${rounds}\`.`;
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
async function publish(name: string, text: string): Promise<void> {
  console.log(`\n${text}\n`);
  const path = join(REPO, "docs/performance.md");
  const section = new RegExp(`(?<=<!-- ${name} -->)[^]*(?=<!-- /${name} -->)`);
  await writeFile(
    path,
    (await readFile(path, "utf8")).replace(section, () => `\n\n${text}\n\n`),
  );
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const parts =
  positionals.length > 0 ? positionals : ["bill", "targets", "others", "growth", "storage", "memory", "runs"];

// Both libraries use ripgrep if they find it.
process.env.PATH = `${dirname(rgPath)}${delimiter}${process.env.PATH}`;
const directory = await mkdtemp(join(tmpdir(), "deep-bench-"));
const { connectionString, stop } = await startPostgres();
try {
  const bench = new Bench({ connectionString, fixtures: directory }, Number(values.rounds));
  // The line on the machine describes the times, which the parts that time nothing leave as they are.
  if (parts.some((part) => part !== "storage" && part !== "bill"))
    await publish("machine", await machine(connectionString, values.rounds));
  if (parts.includes("bill")) {
    await publish("bill", await bill());
    await publish("tools", await manyTools());
  }
  if (parts.includes("targets")) {
    const rows = await targets(bench);
    await publish("targets", comparisonTable(rows));
    await writeFile(join(REPO, "docs/performance.svg"), chart(rows));
    await publish("loops", await otherLoops(bench, rows[0]));
  }
  if (parts.includes("others")) {
    writeFixtures(directory);
    await publish("others", comparisonTable(await others(bench, directory)));
  }
  if (parts.includes("growth")) await publish("growth", await growth(bench));
  if (parts.includes("storage")) await publish("storage", await storage());
  if (parts.includes("runs")) await publish("runs", await runsTable(bench, connectionString, directory));
  if (parts.includes("memory")) {
    const lines = [await bench.script("large-file-page"), await bench.script("endless-output")];
    await publish("memory", `\`\`\`text\n${lines.join("").trim()}\n\`\`\``);
  }
} finally {
  await stop();
  await rm(directory, { recursive: true });
}
