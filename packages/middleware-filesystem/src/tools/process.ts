import { DeepError, type DefinedTool, type Runtime, type Tool } from "@deep/core";
import { backOffMs } from "@deep/core/kit";
import { z } from "zod";
import { isRunning, jobsOf, type LiveJob, refreshJobs } from "../commands/live-jobs.js";
import { plainOutput } from "../commands/plain-output.js";
import * as prompt from "../commands/prompt.js";
import { readOwn } from "../state.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

const MAX_WAIT_SECONDS = 600;
/** Output comes in bursts, so a wait goes on until there has been none for this long. */
const QUIET_MS = 500;
const LOOK_DELAYS = { initialDelayMs: 100, maxDelayMs: 2000 };

/** A mark, since a subagent may hold the tool of another instance of the middleware. */
const MARK = Symbol.for("deep.filesystem.process");

const schema = z.object({
  id: z.string().min(1),
  action: z.enum(["read", "kill"]),
  wait: z.number().min(0).max(MAX_WAIT_SECONDS).optional().describe(prompt.ARGUMENTS.wait),
});

export function createProcessTool(settings: ToolSettings): DefinedTool<"process", z.input<typeof schema>> {
  const tool = defineFileTool(settings, {
    name: "process",
    schema,
    access: ({ action }) => (action === "kill" ? { writes: ["/"] } : { reads: ["/"] }),
    async run({ id, action, wait = 0 }, { runtime, callOptions }) {
      const job = await findJob(id, runtime);
      if (action === "kill") await job.handle.kill(callOptions);
      await collect(job, runtime, wait * 1000);

      const { ending } = job;
      const { output, truncated } = job.output.take(runtime);
      if (ending) noteHeard(job, runtime);
      return prompt.linesOf(
        truncated && prompt.EARLIER_OUTPUT_CUT,
        plainOutput(output) || prompt.NOTHING_NEW,
        ending ? prompt.ended(ending, prompt.ADVICE.job) : prompt.STILL_RUNNING,
      );
    },
  });
  // A program may well have a tool of its own with so common a name. That one wins.
  return Object.assign(tool, { isDefault: true, [MARK]: true });
}

export function isProcessTool(tool: Tool): boolean {
  return MARK in tool;
}

async function findJob(id: string, runtime: Runtime): Promise<LiveJob> {
  const job = jobsOf(runtime).find((each) => each.id === id);
  if (job) return job;
  const command = readOwn(runtime, "_jobs")?.[id]?.command;
  if (command) throw new DeepError("no_job", prompt.jobIsLost({ id, command }));
  throw new DeepError("no_job", prompt.noSuchJob(id, (await refreshJobs(runtime)).filter(isRunning)));
}

/** Gathers output until the job ends, until it has printed something and gone quiet, or until `waitMs` is over. */
async function collect(job: LiveJob, runtime: Runtime, waitMs: number): Promise<void> {
  const { signal } = runtime;
  const deadline = performance.now() + waitMs;
  let timeoutMs = 0;
  for (let looks = 0; ; looks++) {
    // The end first, so that no output can come between the read and the end.
    const ending = await job.handle.wait({ timeoutMs, signal });
    const piece = await job.handle.read({ signal });
    job.ending ??= ending;
    job.output.add(piece);

    const hasNews = job.output.unreadLength(runtime) > 0;
    const leftMs = deadline - performance.now();
    if (ending || leftMs <= 0 || (hasNews && piece.output === "")) return;
    timeoutMs = Math.ceil(Math.min(leftMs, hasNews ? QUIET_MS : backOffMs(looks, LOOK_DELAYS)));
  }
}

/** The result tells of the end, so no news has to. */
function noteHeard(job: LiveJob, runtime: Runtime): void {
  job.isHeard = true;
  if (!runtime.callerKey && readOwn(runtime, "_jobs")?.[job.id]) {
    runtime.updateState({ _jobs: { [job.id]: null } });
  }
}
