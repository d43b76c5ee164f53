import type { RunnableConfig } from "@langchain/core/runnables";
import type { BaseCheckpointSaver, CheckpointTuple } from "@langchain/langgraph";
import type { Spending } from "../loop/spending.js";
import type { Write } from "../state/updates.js";

/** LangGraph passes over a saved write whose task and channel it does not know. */
const CHANNEL = "__deep_journal";

/** Something that stays true even if the task that it happened in never ends. */
export interface JournalEntry {
  spent?: Spending;
  writes?: Write[];
}

export interface TaskPlace {
  taskId: string;
  /** Names the checkpoint that the task runs from. */
  config: RunnableConfig;
}

interface Page {
  taskId: string;
  /** Its place among the task's pages, which savers give back in no set order. */
  number: number;
  entries: JournalEntry[];
}

/**
 * LangGraph saves a task's writes only when the task ends. A subagent that is stopped after an hour has still spent its
 * tokens, so such things are saved beside the task's checkpoint as they happen, and given back when it runs again.
 */
export class Journal {
  readonly #saver: Pick<BaseCheckpointSaver, "putWrites">;
  readonly #loaded = new Map<string, Page[]>();
  readonly #unsaved = new Map<string, TaskPlace & { entries: JournalEntry[] }>();
  readonly #pageCounts = new Map<string, number>();
  #saving: Promise<void> = Promise.resolve();

  constructor(saver: Pick<BaseCheckpointSaver, "putWrites">) {
    this.#saver = saver;
  }

  /** Takes in the pages that were saved beside a checkpoint. */
  load({ pendingWrites = [] }: CheckpointTuple): void {
    // Only `#savePage` writes to this channel.
    const pages = pendingWrites.flatMap(([, channel, page]) => (channel === CHANNEL ? [page as Page] : []));
    for (const { taskId } of pages) this.#loaded.set(taskId, []);
    for (const page of pages.toSorted((a, b) => a.number - b.number)) {
      this.#loaded.get(page.taskId)?.push(page);
      this.#pageCounts.set(page.taskId, Math.max(page.number + 1, this.#pageCounts.get(page.taskId) ?? 0));
    }
  }

  /** What earlier tries of a task left. */
  entriesOf(taskId: string): JournalEntry[] {
    return this.#loaded.get(taskId)?.flatMap(({ entries }) => entries) ?? [];
  }

  /** Holds an entry until `save` is called, or its task's own writes make it needless. */
  add(place: TaskPlace, entry: JournalEntry): void {
    const unsaved = this.#unsaved.get(place.taskId) ?? { ...place, entries: [] };
    this.#unsaved.set(place.taskId, unsaved);
    unsaved.entries.push(entry);
  }

  /** Saves the entries of one task, or of all. A failure ends the run, so only a caller that waits must hear of it. */
  save(taskId?: string): Promise<void> {
    const taskIds = taskId === undefined ? [...this.#unsaved.keys()] : [taskId];
    for (const id of taskIds.filter((each) => this.#unsaved.has(each))) {
      const savePage = (): Promise<void> => this.#savePage(id);
      this.#saving = this.#saving.then(savePage, savePage);
      this.#saving.catch(() => {});
    }
    return this.#saving;
  }

  /** Settles when all is saved that `save` was asked for. */
  get saved(): Promise<void> {
    return this.#saving;
  }

  taskEnded(taskId: string): void {
    this.#unsaved.delete(taskId);
  }

  /** With `durability: "exit"`, a later checkpoint is the only sign that a task has ended. */
  checkpointSaved(namespace: unknown, checkpointId: string): void {
    for (const { taskId, config } of this.#unsaved.values()) {
      const { checkpoint_ns, checkpoint_id } = config.configurable ?? {};
      if (checkpoint_ns === namespace && checkpoint_id < checkpointId) this.taskEnded(taskId);
    }
  }

  async #savePage(taskId: string): Promise<void> {
    const unsaved = this.#unsaved.get(taskId);
    if (!unsaved) return;
    this.#unsaved.delete(taskId);
    const page: Page = { taskId, number: this.#pageCounts.get(taskId) ?? 0, entries: unsaved.entries };
    this.#pageCounts.set(taskId, page.number + 1);
    await this.#saver.putWrites(unsaved.config, [[CHANNEL, page]], crypto.randomUUID());
  }
}
