import type { AgentEvent, AgentInput, BuiltInState, StopReason } from "@deep/core";
import { clip } from "@deep/core/kit";
import type { Todo } from "@deep/middleware-todo";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { Overwrite } from "@langchain/langgraph";
import type { CodingAgent } from "./coding-agent.js";
import { CommandOutput } from "./command-output.js";
import { type Screen, shorten } from "./screen.js";

const MARKS = { pending: "[ ]", in_progress: "[>]", completed: "[x]" };
const MAX_ERROR_LINES = 8;
const MAX_NOTE_LENGTH = 500;

export const ENDINGS = {
  max_turns: "The run reached its limit of turns. Write a message to go on.",
  length: "The model's reply was cut off at its length limit.",
  budget: "The run used up its budget.",
  stopped: "A tool or a middleware ended the run.",
  refused: "The model refused to answer.",
  no_answer: "The model ended without an answer.",
} satisfies Record<Exclude<StopReason, "done">, string>;

/** A resumed task gets its earlier state back as an `Overwrite` of each field, which holds nothing new to show. */
interface Update {
  messages?: BaseMessage[] | Overwrite<BaseMessage[]>;
  todos?: Todo[] | Overwrite<Todo[]>;
}

/** Runs the agent on a thread, and shows what it and its subagents do as it happens. Gives the state at the end. */
export async function showRun(
  { agent }: CodingAgent,
  screen: Screen,
  { input, threadId, signal }: { input: AgentInput | null; threadId: string; signal?: AbortSignal },
): Promise<BuiltInState> {
  const configurable = { thread_id: threadId };
  const streamMode = ["messages", "updates", "custom"] satisfies ("messages" | "updates" | "custom")[];
  const subagents = new Map<string, string>();
  const view = new RunView(screen);

  if (input === null) {
    // The calls that were cut short run again, and the stream does not repeat the message that made them.
    const messages: BaseMessage[] = (await agent.getState({ configurable })).values.messages ?? [];
    view.showUpdate({ messages: messages.slice(-1) }, undefined);
  }

  try {
    for await (const chunk of await agent.stream(input, { configurable, signal, streamMode, subgraphs: true })) {
      if (chunk[1] === "messages") {
        const [message, { lc_agent_name }] = chunk[2];
        if (message.type === "ai" && lc_agent_name === "agent") screen.text(message.text);
      } else if (chunk[1] === "updates") {
        const updates: Update[] = Object.values(chunk[2]).flat();
        for (const update of updates) view.showUpdate(update ?? {}, subagents.get(chunk[0].join("|")));
      } else {
        const event: AgentEvent = chunk[2];
        if (event.type === "subagent_started") subagents.set(event.namespace.join("|"), event.subagent);
        view.showEvent(event);
      }
    }
  } finally {
    view.end();
  }

  const state: BuiltInState = (await agent.getState({ configurable })).values;
  const { usage, stopReason } = state;
  const tokens = `${usage.inputTokens.toLocaleString("en")} tokens in, ${usage.outputTokens.toLocaleString("en")} out`;
  const ending = stopReason && stopReason !== "done" ? `${ENDINGS[stopReason]} ` : "";
  screen.lines(`\n${ending}${tokens}`, { style: "dim" });
  return state;
}

class RunView {
  readonly #screen: Screen;
  /** The commands that are printing, by the id of their call. */
  readonly #commands = new Map<string, CommandOutput>();

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  showUpdate({ messages, todos }: Update, agent: string | undefined): void {
    for (const message of Array.isArray(messages) ? messages : []) {
      if (AIMessage.isInstance(message)) this.#showReply(message, agent);
      if (ToolMessage.isInstance(message)) this.#showResult(message, agent);
    }
    const plan = Array.isArray(todos) ? todos.map(({ status, content }) => `  ${MARKS[status]} ${content}`) : [];
    if (plan.length > 0) this.#screen.lines(["Plan", ...plan].join("\n"), { style: "yellow", agent });
  }

  showEvent(event: AgentEvent): void {
    const { agent } = event;
    const note = (text: string): void =>
      this.#screen.lines(clip(`! ${text}`, MAX_NOTE_LENGTH), { style: "red", agent });
    if (event.type === "warning") note(`${event.source}: ${event.message}`);
    if (event.type === "model_failed") note(`${event.model} failed (${event.kind}): ${event.message}`);
    if (event.type === "summarization_started") note("Summarizing older messages, to stay inside the window.");
    if (event.type === "steered") this.#screen.lines("The agent has your message.", { style: "dim" });
    if (event.type === "command_output") {
      const output = this.#commands.get(event.toolCallId) ?? new CommandOutput(this.#screen, agent);
      this.#commands.set(event.toolCallId, output);
      output.add(event.text);
    }
  }

  /** Shows the last lines of each command that was cut short. */
  end(): void {
    for (const output of this.#commands.values()) output.end();
  }

  #showReply({ text, tool_calls = [] }: AIMessage, agent: string | undefined): void {
    if (agent && text) this.#screen.lines(text, { agent });
    const calls = tool_calls.filter(({ name }) => name !== "write_todos");
    for (const call of calls) this.#screen.lines(shorten(`> ${describe(call)}`), { style: "bold", agent });
  }

  #showResult({ name, status, text, tool_call_id }: ToolMessage, agent: string | undefined): void {
    if (status !== "error" && name !== "execute") return;
    const live = this.#commands.get(tool_call_id);
    this.#commands.delete(tool_call_id);
    live?.end();
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    // After the output, the last line says how the command ended.
    const shown = live ? lines.slice(-1) : lines.slice(0, MAX_ERROR_LINES);
    const style = status === "error" ? "red" : "dim";
    this.#screen.lines(shown.map((line) => shorten(`    ${line}`)).join("\n"), { style, agent });
  }
}

function describe({ name, args }: ToolCall): string {
  if (name === "task") return `${args.subagent_type}${args.resume ? ", resumed" : ""}: ${args.description}`;
  const subject = args.file_path ?? args.command ?? args.pattern ?? args.path ?? args.question;
  return Object.keys(args).length === 0 ? name : `${name} ${subject ?? JSON.stringify(args)}`;
}
