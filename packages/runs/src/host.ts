import type { Agent } from "@deep/core";
import type { WorkerDatabase } from "@deep/core/kit";
import type { Notices } from "./notices.js";
import type { Settings } from "./options.js";
import type { ThreadConfig, Where } from "./types.js";
import type { UsageMeter } from "./usage.js";
import type { SideWork } from "./worker/side-work.js";

/** What the parts of one `createRuns` share. */
export interface Host extends Settings {
  agent: Agent;
  database: WorkerDatabase;
  notices: Notices;
  meter: UsageMeter;
  sideWork: SideWork;
  configOf: (where: Where) => Promise<ThreadConfig>;
}
