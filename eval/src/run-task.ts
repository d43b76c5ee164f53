import { errorMessage } from "@deep/core";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { Project } from "./project.js";
import { type SideName, SIDES } from "./sides.js";
import { type Counts, Tally } from "./tally.js";
import type { Task } from "./tasks/task.js";

export interface RunOptions {
  model: BaseChatModel;
  /** Emptied before the run. */
  rootDir: string;
  maxTurns: number;
  timeoutMs: number;
}

export interface Result extends Counts {
  task: string;
  side: SideName;
  passed: boolean;
  ending: "returned" | "out of turns" | "out of time" | "crashed";
  /** The last reply, or the message of the crash. */
  detail: string;
}

/** Runs a task on fresh files. The files are checked however the run ends. */
export async function runTask(task: Task, side: SideName, options: RunOptions): Promise<Result> {
  const { model, rootDir, maxTurns, timeoutMs } = options;
  const project = new Project(rootDir, task.files);
  const memory = project.has("AGENTS.md") ? ["/AGENTS.md"] : undefined;
  const skills = project.has("skills") ? ["/skills/"] : undefined;
  const tally = new Tally(maxTurns);
  const outOfTime = AbortSignal.timeout(timeoutMs);
  const config = { callbacks: [tally], signal: AbortSignal.any([tally.outOfTurns, outOfTime]) };

  const finish = (ending: Result["ending"], detail = ""): Result => {
    const answer = ending === "returned" ? detail : "";
    const passed = task.check({ project, answer, toolsUsed: tally.toolsUsed });
    return { task: task.name, side, passed, ending, detail, ...tally.counts };
  };

  try {
    const last = (await SIDES[side]({ model, rootDir, memory, skills }, task.prompt, config)).messages.at(-1);
    return finish("returned", last?.type === "ai" ? last.text : "");
  } catch (error) {
    if (tally.outOfTurns.aborted) return finish("out of turns");
    return outOfTime.aborted ? finish("out of time") : finish("crashed", errorMessage(error));
  }
}
