import { type ContentBlock, RequestError, type StopReason as EditorStopReason } from "@agentclientprotocol/sdk";
import { type Agent, type AgentInput, DeepError } from "@deep/core";
import type { HumanMessage } from "@langchain/core/messages";
import { Command, type StateSnapshot } from "@langchain/langgraph";
import { askInForm, askPermission, showQuestion } from "./ask.js";
import type { Editor } from "./editor.js";
import { endingOf } from "./endings.js";
import { type Action, isApproval, type Pause, pausesOf } from "./pauses.js";
import type { FileNames } from "./project.js";
import { toUserMessage } from "./user-message.js";
import { Calls } from "./view/calls.js";
import { replay } from "./view/replay.js";
import { RunView, STREAM_MODES } from "./view/run-view.js";

const CONTINUE = { name: "continue", description: "Go on with a run that was stopped or cut short" };
const CUT_SHORT = `The last run did not finish. Send /${CONTINUE.name} to go on with it, or write a new message.`;
const RESOURCE_NOT_FOUND = -32002;

type Input = AgentInput | Command | null;

interface Parts {
  agent: Agent;
  editor: Editor;
  files: FileNames;
  /** Shown with the first prompt, since an editor drops updates for a session whose id it has not got yet. */
  problems: string[];
}

/** The work on one prompt. */
interface Turn {
  stop: AbortController;
  /** It never rejects. */
  ended: Promise<unknown>;
}

export function sessionNotFound(sessionId: string, reason: string): RequestError {
  return new RequestError(RESOURCE_NOT_FOUND, `Session ${sessionId} was not found. ${reason}`, { sessionId });
}

/** One conversation in the editor, which is one thread of the agent. */
export class Session {
  readonly #parts: Parts;
  readonly #config: { configurable: { thread_id: string } };
  readonly #calls: Calls;
  #turn: Turn | undefined;
  /** The question that the person has seen as text. Their next message answers it, and never one that they have not seen. */
  #questionId: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#calls = new Calls(parts.editor, parts.files);
    this.#config = { configurable: { thread_id: parts.editor.sessionId } };
  }

  /** Saves the empty thread, so that a session with no message yet can be told from one that is lost. */
  async create(): Promise<void> {
    await this.#parts.agent.updateState(this.#config, { messages: [] }, "finish");
  }

  async load(): Promise<void> {
    const state = await this.#savedState();
    await replay(state.values, this.#parts.editor, this.#calls);
    await this.#showWhereItStands(state);
  }

  /** Like `load`, for an editor that has kept the history itself. */
  async resume(): Promise<void> {
    await this.#showWhereItStands(await this.#savedState());
  }

  prompt(blocks: ContentBlock[], requestSignal: AbortSignal): Promise<EditorStopReason> {
    const last = this.#turn;
    if (last && !last.stop.signal.aborted) {
      throw new DeepError("thread_busy", "This session is still working on a message. Stop it, or wait for its end.");
    }
    const stop = new AbortController();
    const outcome = this.#take(blocks, AbortSignal.any([stop.signal, requestSignal]), last).finally(() => stop.abort());
    this.#turn = { stop, ended: outcome.catch(() => {}) };
    return outcome;
  }

  cancel(): void {
    this.#turn?.stop.abort();
  }

  async stop(): Promise<void> {
    this.cancel();
    await this.#turn?.ended;
  }

  async #take(blocks: ContentBlock[], signal: AbortSignal, last: Turn | undefined): Promise<EditorStopReason> {
    const { editor, files, problems } = this.#parts;
    const view = new RunView(editor, this.#calls);
    // One that was cancelled may still be stopping.
    await last?.ended;
    if (!last) await this.#offerCommands();
    for (const problem of problems.splice(0)) await editor.warn(problem);
    try {
      const input = await this.#inputFor(await toUserMessage(blocks, files), view);
      if (input === undefined) await editor.say("There is no unfinished run to go on with.");
      const reason = input === undefined ? "end_turn" : await this.#run(input, view, signal);
      signal.throwIfAborted();
      return reason;
    } catch (error) {
      if (signal.aborted) this.#questionId = undefined;
      // A message that was refused leaves a question open, and the calls that wait on it.
      if (!this.#questionId) await this.#calls.failOpen();
      if (signal.aborted) return "cancelled";
      throw error;
    }
  }

  /** `undefined` if there is nothing to run. */
  async #inputFor(message: HumanMessage, view: RunView): Promise<Input | undefined> {
    const questionId = this.#questionId;
    this.#questionId = undefined;
    const isText = typeof message.content === "string";
    const isContinue = isText && message.text.trim() === `/${CONTINUE.name}`;
    // An answer is text, so a message with an image takes the question's place.
    if (isContinue || (isText && questionId)) {
      const state = await this.#state();
      if (isContinue && !isUnfinished(state)) return undefined;
      const question = isContinue ? undefined : pausesOf(state).find(({ id }) => id === questionId);
      if (isContinue || question) {
        await view.reopen(state.values);
        return question ? new Command({ resume: { [question.id]: message.text } }) : null;
      }
    }
    await this.#calls.reset();
    return { messages: [message] };
  }

  /** Runs until the agent has ended, or waits for an answer that only the next message can bring. */
  async #run(first: Input, view: RunView, signal: AbortSignal): Promise<EditorStopReason> {
    const { agent } = this.#parts;
    for (let input: Input | undefined = first; input !== undefined;) {
      const options = { ...this.#config, signal, streamMode: STREAM_MODES, subgraphs: true as const };
      for await (const chunk of await agent.stream(input, options)) await view.show(chunk);

      const state = await this.#state();
      const pauses = pausesOf(state);
      if (pauses.length === 0) return this.#end(state);
      const resume = await this.#answersTo(pauses, view, signal);
      input = resume && new Command({ resume });
    }
    return "end_turn";
  }

  /** Approvals come first and together, so that no question holds up the subagents that wait for them. */
  async #answersTo(pauses: Pause[], view: RunView, signal: AbortSignal): Promise<Record<string, unknown> | undefined> {
    const { editor } = this.#parts;
    const answers: Record<string, unknown> = {};
    const remembered: Action[] = [];
    for (const pause of pauses.filter(isApproval)) {
      const namespace = view.namespaceOf(pause.id);
      const decisions = await askPermission(pause, { editor, calls: this.#calls, namespace, remembered, signal });
      if (!decisions) this.cancel();
      signal.throwIfAborted();
      answers[pause.id] = { decisions };
    }
    const [question] = pauses;
    if (!question || pauses.some(isApproval)) return answers;

    const answer = await askInForm(question, editor, signal);
    if (answer !== undefined) return { [question.id]: answer };
    await this.#putAsText(question);
    return undefined;
  }

  async #end(state: StateSnapshot): Promise<EditorStopReason> {
    const { reason, note } = isUnfinished(state) ? { reason: undefined, note: CUT_SHORT } : endingOf(state.values);
    await this.#calls.failOpen();
    if (note) await this.#parts.editor.say(note);
    return reason ?? "end_turn";
  }

  async #showWhereItStands(state: StateSnapshot): Promise<void> {
    if (!isUnfinished(state)) return;
    await this.#offerCommands();
    const pauses = pausesOf(state);
    const [question] = pauses;
    await (question && !pauses.some(isApproval) ? this.#putAsText(question) : this.#parts.editor.say(CUT_SHORT));
  }

  async #putAsText(question: Pause): Promise<void> {
    await showQuestion(question, this.#parts.editor);
    this.#questionId = question.id;
  }

  #offerCommands(): Promise<void> {
    return this.#parts.editor.show({ sessionUpdate: "available_commands_update", availableCommands: [CONTINUE] });
  }

  #state(): Promise<StateSnapshot> {
    return this.#parts.agent.getState(this.#config);
  }

  async #savedState(): Promise<StateSnapshot> {
    const state = await this.#state();
    if (state.createdAt !== undefined) return state;
    const reason = "It was deleted, or saved elsewhere, or the agent has no checkpointer that outlives its process.";
    throw sessionNotFound(this.#parts.editor.sessionId, reason);
  }
}

/** `next` leaves out a task that has saved its result, although the step that it is part of has not ended. */
function isUnfinished({ tasks }: StateSnapshot): boolean {
  return tasks.length > 0;
}
