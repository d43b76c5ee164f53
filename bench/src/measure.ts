import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { installInto, packAll, run, withPeers } from "#support/pack.js";
import type { SaverName } from "./database.js";
import type { SideName } from "./sides.js";
import { type Figures, median } from "./work.js";
import type { Job } from "./worker.js";

const BENCH = fileURLToPath(new URL("..", import.meta.url));

export interface Comparison {
  ours: number;
  theirs: number;
  /** The median of each round's own ratio. */
  ratio: number;
}

type Contestant = `${SideName}/${SaverName}`;
type Rounds = Partial<Record<Contestant, Figures>>[];

export class Bench {
  readonly #setting: Pick<Job, "connectionString" | "fixtures">;
  readonly #rounds: number;

  constructor(setting: Pick<Job, "connectionString" | "fixtures">, rounds: number) {
    this.#setting = setting;
    this.#rounds = rounds;
  }

  /** Runs a script of the benchmark in a new process. */
  script(name: string, ...args: string[]): Promise<string> {
    return run(BENCH, process.execPath, "--expose-gc", "--import", "tsx", `src/${name}.ts`, ...args);
  }

  async once(scenario: Job["scenario"], contestant: Contestant, warmUps = 0): Promise<Figures> {
    console.error(`${scenario}: ${contestant}`);
    const [side, saver] = contestant.split("/");
    const output = await this.script("worker", JSON.stringify({ ...this.#setting, scenario, side, saver, warmUps }));
    return JSON.parse(output.trim().split("\n").at(-1) ?? "");
  }

  /** The contestants take turns, round by round, and who goes first alternates. */
  async race(
    scenario: Job["scenario"],
    contestants: Contestant[],
    { warmUps = 1, rounds = this.#rounds } = {},
  ): Promise<Rounds> {
    const all: Rounds = [];
    for (let round = 0; round < rounds; round++) {
      const figures: Rounds[number] = {};
      for (const each of round % 2 ? contestants.toReversed() : contestants)
        figures[each] = await this.once(scenario, each, warmUps);
      all.push(figures);
    }
    return all;
  }

  /** Import time and install size, from real installs in empty folders. */
  async footprints(directory: string): Promise<Record<"core" | "agent", { ms: Comparison; bytes: Comparison }>> {
    const tarballs = await packAll(directory);
    const install = async (name: string): Promise<string> =>
      installInto(
        join(directory, name),
        (await withPeers(name)).map((each) => tarballs.get(each)),
      );
    const theirs = await installInto(join(directory, "deepagents"), ["deepagents@1.16.2"]);
    const bytesIn = async (folder: string): Promise<number> =>
      1024 * Number.parseInt(await run(folder, "du", "-sk", "node_modules"));
    const importMs = async (folder: string, name: string): Promise<number> => {
      const code = `const start = performance.now(); await import("${name}"); console.log(performance.now() - start)`;
      return Number.parseFloat(await run(folder, process.execPath, "--input-type=module", "-e", code));
    };
    const measure = async (name: string): Promise<{ ms: Comparison; bytes: Comparison }> => {
      const ours = await install(name);
      const pairs: [number, number][] = [];
      for (let round = 0; round < 10; round++)
        pairs.push([await importMs(ours, `@deep/${name}`), await importMs(theirs, "deepagents")]);
      return { ms: comparePairs(pairs.slice(1)), bytes: comparePairs([[await bytesIn(ours), await bytesIn(theirs)]]) };
    };
    return { core: await measure("core"), agent: await measure("agent") };
  }
}

/** One figure of ours against deepagents', which never uses our saver. */
export function compare(rounds: Rounds, saver: SaverName, figure: string): Comparison {
  const theirs: Contestant = `deepagents/${saver === "none" ? "none" : "stock"}`;
  return comparePairs(rounds.map((round) => [round[`ours/${saver}`]?.[figure] ?? NaN, round[theirs]?.[figure] ?? NaN]));
}

export function comparePairs(pairs: [ours: number, theirs: number][]): Comparison {
  return {
    ours: median(pairs.map(([ours]) => ours)),
    theirs: median(pairs.map(([, theirs]) => theirs)),
    ratio: median(pairs.map(([ours, theirs]) => ours / theirs)),
  };
}
