import { createDeepAgent } from "@deep/agent";
import type { Agent, AgentOptions, Tool } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { openPostgres } from "@deep/postgres";
import { createRuns, type RunEvent, type RunLimits, type Runs, type Where } from "@deep/runs";
import { calling, instantModel, workTool } from "../work.js";

export interface Setup {
  /** The agent as it was given to `createRuns`. */
  agent: Agent;
  runs: Runs;
  close: () => Promise<void>;
}

/** A worker whose agent takes a message for the number of calls to make, and then answers. */
export async function openWorker(
  connectionString: string,
  { tool = workTool, limits }: { tool?: Tool; limits?: RunLimits } = {},
): Promise<Setup> {
  const storage = await openPostgres({ connectionString });
  const model = instantModel(({ messages }) => {
    const start = messages.findLastIndex(({ type }) => type === "human");
    const n = (messages.length - 1 - start) / 2;
    return n < Number(messages[start]?.text) ? calling("work", { n }) : "All of the work is done.";
  });
  const options = { model, tools: [tool], checkpointer: storage.checkpointer, maxTurns: 1000 } satisfies AgentOptions;
  const agent: Agent = createDeepAgent(options);
  const runs = await createRuns({ agent, storage, limits, onError: reportUnlessLost });
  return { agent, runs, close: () => runs.close().then(storage.close) };
}

/** Sends a message, and gives the events of its run as they come. Throws unless the run ends as done. */
export async function* eventsOfRun(runs: Runs, where: Where, calls: number): AsyncGenerator<RunEvent> {
  const { after } = await runs.send(where, String(calls));
  for await (const event of runs.watch(where, { after })) {
    yield event;
    if (event.type !== "status" || event.status === "queued" || event.status === "running") continue;
    if (event.status === "done") return;
    throw new Error(`The run of ${JSON.stringify(where)} ended as ${event.status}.`);
  }
}

function reportUnlessLost(error: unknown): void {
  if (fieldsOf(error).code !== "worker_lost") console.error(error);
}
