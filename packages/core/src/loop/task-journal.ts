import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { Journal, JournalEntry } from "../langgraph/journal.js";
import { checkpointOf } from "../langgraph/namespaces.js";

/** One task's part of the journal. Without a checkpointer it keeps nothing. */
export class TaskJournal {
  /** What earlier tries of the task left. */
  readonly earlier: readonly JournalEntry[];
  readonly #journal: Journal | undefined;
  readonly #taskId: string;
  readonly #config: LangGraphRunnableConfig;

  constructor(journal: Journal | undefined, taskId: string, config: LangGraphRunnableConfig) {
    this.earlier = journal?.entriesOf(taskId) ?? [];
    this.#journal = journal;
    this.#taskId = taskId;
    this.#config = config;
  }

  /** The entry is saved at the next `save`, or else when the run ends with the task unfinished. */
  add(entry: JournalEntry): void {
    this.#journal?.add({ taskId: this.#taskId, config: checkpointOf(this.#config) }, entry);
  }

  /** Need not be awaited: a failure ends the run by itself. */
  save(): Promise<void> | undefined {
    return this.#journal?.save(this.#taskId);
  }
}
