import { type AgentInput, errorMessage } from "@deep/core";
import { rewindFiles } from "@deep/middleware-file-history";
import { compactThread } from "@deep/middleware-summarization";
import type { CodingAgent } from "./coding-agent.js";
import { HELP, type Input, parseInput } from "./commands.js";
import { describeCost } from "./cost.js";
import { type Screen, shorten } from "./screen.js";
import { showRun } from "./show-run.js";
import type { Terminal } from "./terminal/terminal.js";

const KEPT = "The thread is kept. Write a message, or /continue to go on.";

/** The messages and commands of one thread. On a terminal, what is typed during a run steers it. */
export class Conversation {
  /** Whether any run or command has failed. One that the person stopped has not. */
  hasFailed = false;
  readonly #coder: CodingAgent;
  readonly #screen: Screen;
  readonly #terminal: Terminal | undefined;
  readonly #threadId: string;
  readonly #config: { configurable: { thread_id: string } };
  #stop: AbortController | undefined;

  constructor(coder: CodingAgent, threadId: string, screen: Screen, terminal: Terminal | undefined) {
    this.#coder = coder;
    this.#screen = screen;
    this.#terminal = terminal;
    this.#threadId = threadId;
    this.#config = { configurable: { thread_id: threadId } };
  }

  async showWhereItStopped(): Promise<void> {
    const { values } = await this.#coder.agent.getState(this.#config);
    const last = (await this.#isCutShort())
      ? "Its last run was cut short: /continue goes on with it."
      : values.messages?.at(-1)?.text;
    this.#screen.lines(`Resumed a thread of ${values.messages?.length ?? 0} messages.\n${last ?? ""}`, {
      style: "dim",
    });
  }

  /** Acts on one line, and on all that is typed until that is done. */
  async take(text: string): Promise<void> {
    if (text.trim() === "") return;
    const input = parseInput(text, this.#coder.projectDir);
    let isGoing = await this.#work((signal) => this.#act(input, text, signal));
    // A message that came too late for one run starts the next.
    while (isGoing && (await this.#coder.inbox.list(this.#threadId)).length > 0)
      isGoing = await this.#work((signal) => this.#run({ messages: [] }, signal));
    if (!isGoing) await this.#takeBackWaiting();
  }

  /** Stops the job that is under way, as Ctrl-C does. */
  stop(): void {
    this.#stop?.abort();
  }

  /** Does a job that Ctrl-C can stop, and reads the keyboard meanwhile. Gives whether the job came to its end. */
  async #work(job: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
    const stop = new AbortController();
    this.#stop = stop;
    const ended = new AbortController();
    const onInterrupt = (): void => stop.abort();
    process.on("SIGINT", onInterrupt);
    const steering = this.#steerUntil(AbortSignal.any([ended.signal, stop.signal]));
    try {
      await job(stop.signal);
      return !stop.signal.aborted;
    } catch (error) {
      this.hasFailed ||= !stop.signal.aborted;
      const what = stop.signal.aborted ? "\nStopped." : `Failed: ${errorMessage(error)}`;
      this.#screen.lines((await this.#isCutShort()) ? `${what}\n${KEPT}` : what, { style: "red" });
      return false;
    } finally {
      ended.abort();
      await steering;
      process.off("SIGINT", onInterrupt);
    }
  }

  async #act(input: Input, text: string, signal: AbortSignal): Promise<void> {
    switch (input.type) {
      case "message":
        return this.#run({ messages: text }, signal);
      case "continue":
        return this.#continue(signal);
      case "undo":
        return this.#undo();
      case "compact":
        return this.#compact(input.argument, signal);
      case "cost":
        return this.#screen.lines(describeCost(await this.#coder.usageOf(this.#threadId), this.#coder.prices));
      case "help":
        return this.#screen.lines(HELP);
      case "mistake":
        // A person can try again, but a script must learn that a line of it was not carried out.
        this.hasFailed ||= !this.#terminal;
        return this.#screen.lines(input.problem, { style: "red" });
    }
  }

  async #steerUntil(signal: AbortSignal): Promise<void> {
    for await (const text of this.#terminal?.messages(signal) ?? []) {
      await this.#steer(text, signal).catch((error: unknown) =>
        this.#screen.lines(`Not sent: ${errorMessage(error)} Up brings it back.`, { style: "red" }),
      );
    }
  }

  async #steer(text: string, signal: AbortSignal): Promise<void> {
    const input = parseInput(text, this.#coder.projectDir);
    if (input.type === "message") await this.#coder.inbox.send(this.#threadId, text);
    else if (["cost", "help", "mistake"].includes(input.type)) await this.#act(input, text, signal);
    else this.#screen.lines(`/${input.type} was not done, as the agent is at work. Ctrl-C stops it.`, { style: "red" });
  }

  /** After a stop, the person may want something else, so nothing is sent behind their back. */
  async #takeBackWaiting(): Promise<void> {
    const { inbox } = this.#coder;
    for (const { id, content } of await inbox.list(this.#threadId)) {
      const text = typeof content === "string" ? content : JSON.stringify(content);
      if (await inbox.cancel(this.#threadId, id))
        this.#screen.lines(`Not sent (Up brings it back): ${shorten(text)}`, { style: "red" });
    }
  }

  async #run(input: AgentInput | null, signal: AbortSignal): Promise<void> {
    await this.#coder.rememberThread(this.#threadId);
    await showRun(this.#coder, this.#screen, { input, threadId: this.#threadId, signal });
  }

  async #continue(signal: AbortSignal): Promise<void> {
    if (await this.#isCutShort()) await this.#run(null, signal);
    else this.#screen.lines("No run was cut short. Write a message to go on.");
  }

  /** The state's `next` would leave out a call that has saved its result, although its step has not ended. */
  async #isCutShort(): Promise<boolean> {
    return (await this.#coder.agent.getState(this.#config)).tasks.length > 0;
  }

  async #undo(): Promise<void> {
    const { restored, conflicts, commands, notKept = [] } = await rewindFiles(this.#coder.agent, this.#config);
    this.#list("Restored:", restored);
    this.#list("Left as they are, because they were changed again since:", conflicts);
    this.#list("Left as they are, because no copy could be kept:", notKept);
    this.#list("These commands ran, and what they did is not undone:", commands.map(shorten));
    if ([...restored, ...conflicts, ...notKept].length === 0)
      this.#screen.lines("There is no change to a file to undo.");
  }

  async #compact(instructions: string | undefined, signal: AbortSignal): Promise<void> {
    this.#screen.lines("Summarizing…", { style: "dim" });
    const config = { ...this.#config, signal };
    const { messageCount, summary } = await compactThread(this.#coder.agent, config, { instructions });
    if (summary === undefined) this.#screen.lines("There is nothing to summarize yet.");
    else this.#screen.lines(`The model now sees a summary in place of ${messageCount} messages.`);
  }

  #list(title: string, items: string[]): void {
    if (items.length > 0) this.#screen.lines([title, ...items].join("\n  "));
  }
}
