// Runs one scenario in a process of its own, and prints its figures as JSON.
import { openDatabase, type SaverName } from "./database.js";
import type { GROWTH } from "./growth.js";
import { SIDE_BY_SIDE } from "./side-by-side.js";
import { type SideName, SIDES } from "./sides.js";

export interface Job {
  scenario: keyof typeof SIDE_BY_SIDE | keyof typeof GROWTH;
  side: SideName;
  saver: SaverName;
  warmUps: number;
  connectionString: string;
  fixtures: string;
}

const { scenario, side, saver, warmUps, connectionString, fixtures }: Job = JSON.parse(process.argv[2] ?? "");
const growth = scenario in SIDE_BY_SIDE ? {} : (await import("./growth.js")).GROWTH;
const run = Reflect.get({ ...SIDE_BY_SIDE, ...growth }, scenario);
const setting = { side: await SIDES[side](), database: await openDatabase(saver, connectionString), fixtures };

for (let n = 0; n < warmUps; n++) await run(setting);
console.log(JSON.stringify(await run(setting)));
await setting.database.close();
