import { REPO, run } from "#support/pack.js";
import { goal, rounded, shown, table } from "./report.js";

const MAX_RATIO = 15;
const SAVERS = { postgres: "`@deep/postgres`", sqlite: "`@deep/sqlite`", stock: "Stock `PostgresSaver`" };
const CASES = [
  { name: "growingFile", size: 40, label: "1 KB is added to one state file: 40 and 400 turns" },
  { name: "stops", size: 10, label: "A stop, then a new message: 10 and 100 times" },
  { name: "budget", size: 30, label: "A budget with parallel calls: 30 and 300 runs" },
  { name: "orderedCalls", size: 100, label: "Ordered calls in one reply: 100 and 1,000" },
  { name: "image", size: 10, label: "An image of 100 KB is read: 10 and 100 times" },
];

/** What each case stores at its size, and at ten times that. The tests run the same cases at smaller sizes. */
export async function storage(): Promise<string> {
  const rows: string[][] = [];
  for (const { name, size, label } of CASES) {
    console.error(`storage: ${name}`);
    const script = ["support/durability/measure-storage.ts", name, String(size), String(10 * size)];
    // Bytes do not depend on the build, so this runs the source, as the tests do.
    const output = await run(REPO, "npx", "tsx", "--tsconfig", "tsconfig.json", ...script);
    const bytes: Record<string, number[]> = JSON.parse(output.trim().split("\n").at(-1) ?? "");
    const cells = Object.keys(SAVERS).map((saver) => {
      const [small = NaN, large = NaN] = bytes[saver] ?? [];
      const text = `${shown(small, "MB")} to ${shown(large, "MB")}: ${rounded(large / small)} times`;
      return goal(large <= MAX_RATIO * small, text);
    });
    rows.push([label, ...cells]);
  }
  return table(["Work", ...Object.values(SAVERS)], rows);
}
