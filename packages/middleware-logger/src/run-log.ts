import { errorMessage, type Runtime, type StopReason, type Usage } from "@deep/core";
import type { AIMessage } from "@langchain/core/messages";
import type { LogFile } from "./log-file.js";
import { FORMAT_VERSION, type RecordBody, type Status } from "./record.js";
import { type LineOptions, toLine } from "./to-line.js";

/** The error is left out, since it may quote what was to be hidden. */
const REDACT_FAILED = "redact threw, or gave neither a record nor null. Such records are logged without content.";

export function startClock(): () => number {
  const startedAt = performance.now();
  return () => Math.round(performance.now() - startedAt);
}

/** The log of one invocation, which an agent shares with its subagents. */
export class RunLog {
  /** By task: the replies that were heard during a model call which has not returned yet. */
  readonly heardReplies = new Map<string, AIMessage[]>();
  readonly #file: LogFile;
  readonly #options: LineOptions;
  readonly #elapsedMs = startClock();
  readonly #usage: Usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
  #runtime: Runtime;
  #finish: { stopReason?: StopReason } | undefined;
  #hasRedactFailed = false;

  constructor(file: LogFile, options: LineOptions, runtime: Runtime) {
    this.#file = file;
    this.#options = options;
    this.#runtime = runtime;
  }

  /** Keeps the top agent's latest runtime, through which the end of the run can still warn. */
  enter(runtime: Runtime): this {
    if (this.#isTop(runtime)) this.#runtime = runtime;
    return this;
  }

  write(body: RecordBody, runtime: Runtime): void {
    const { invocation, threadId, agent } = runtime;
    if (body.type === "model_call" && body.usage) {
      for (const key of ["inputTokens", "outputTokens", "totalTokens"] as const) this.#usage[key] += body.usage[key];
    }
    const origin = { invocationId: invocation.id, threadId, agent: agent.name, depth: agent.depth };
    const record = { version: FORMAT_VERSION, time: new Date().toISOString(), ...origin, ...body } as const;
    const line = toLine(record, this.#options, () => {
      // The warning is itself a record, which `redact` may fail on.
      if (this.#hasRedactFailed) return;
      this.#hasRedactFailed = true;
      warn(REDACT_FAILED, runtime);
    });
    if (line !== undefined) this.#file.append(line);
    warn(this.#file.takeWarning(), runtime);
  }

  /** Notes that an agent has finished, or with `undefined`, that a hook has sent it back to work. */
  setFinish(finish: { stopReason?: StopReason } | undefined, runtime: Runtime): void {
    if (this.#isTop(runtime)) this.#finish = finish;
  }

  async end({ error, aborted }: { error?: unknown; aborted?: true }): Promise<void> {
    const status = aborted ? "aborted" : this.#statusAfter(error);
    const stopReason = status === "success" ? this.#finish?.stopReason : undefined;
    const content = status === "error" ? { error: errorMessage(error) } : undefined;
    const totals = { durationMs: this.#elapsedMs(), usage: this.#usage };
    this.write({ type: "run_end", status, stopReason, ...totals, content }, this.#runtime);
    await this.#file.flush();
    warn(this.#file.takeWarning(), this.#runtime);
  }

  #statusAfter(error: unknown): Status {
    if (error === undefined) return this.#finish ? "success" : "interrupted";
    return "error";
  }

  #isTop({ agent }: Runtime): boolean {
    return agent.depth === this.#runtime.agent.depth;
  }
}

function warn(message: string | undefined, runtime: Runtime): void {
  if (message) runtime.emit({ type: "warning", source: "logger", message });
}
