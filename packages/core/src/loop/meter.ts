import type { Spending } from "./spending.js";
import type { TaskJournal } from "./task-journal.js";

/**
 * Counts the tokens of one task. A reply is counted as it arrives, in its own task and in each task above, and goes into
 * their journals. So it is counted once, whether the subagent that asked for it ends, waits, fails or is abandoned.
 */
export class Meter {
  /** What subagents and earlier tries have spent. The task's state gets it when the task ends. */
  readonly outstanding: Spending[];
  readonly #journal: TaskJournal;
  readonly #above: Meter | undefined;
  readonly #hasEarlierCounts: boolean;

  constructor(journal: TaskJournal, above: Meter | undefined) {
    this.outstanding = journal.earlier.flatMap(({ spent }) => spent ?? []);
    this.#journal = journal;
    this.#above = above;
    this.#hasEarlierCounts = this.outstanding.length > 0;
  }

  countOwn(spent: Spending): void {
    if (spent.usage.totalTokens === 0) return;
    this.#journal.add({ spent });
    this.#above?.countBelow(spent);
  }

  countBelow(spent: Spending): void {
    this.outstanding.push(spent);
    this.countOwn(spent);
    void this.#journal.save();
  }

  /** Takes the total of a subagent that is resumed. A fork has no count of it yet, and nor has a thread in format 1. */
  countResumed(total: Spending): void {
    if (!this.#hasEarlierCounts) this.countBelow(total);
  }
}
