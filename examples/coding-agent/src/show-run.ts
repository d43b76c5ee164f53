import { stripVTControlCharacters } from "node:util";
import type { AgentEvent, AgentInput, BuiltInState, StopReason } from "@deep/core";
import type { Todo } from "@deep/middleware-todo";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { CodingAgent } from "./coding-agent.js";
import type { Screen } from "./screen.js";

const MARKS = { pending: "[ ]", in_progress: "[>]", completed: "[x]" };
const MAX_LINE_LENGTH = 100;
const MAX_OUTPUT_LINES = 8;

const ENDINGS = {
  max_turns: "The run reached its limit of turns. Write a message to go on.",
  length: "The model's reply was cut off at its length limit.",
  budget: "The run used up its budget.",
  stopped: "A tool or a middleware ended the run.",
  refused: "The model refused to answer.",
  no_answer: "The model ended without an answer.",
} satisfies Record<Exclude<StopReason, "done">, string>;

type Update = Partial<BuiltInState> & { todos?: Todo[] };

/** Runs the agent on a thread, and shows what it and its subagents do as it happens. */
export async function showRun(
  { agent }: CodingAgent,
  screen: Screen,
  { input, threadId, signal }: { input: AgentInput | null; threadId: string; signal?: AbortSignal },
): Promise<void> {
  const configurable = { thread_id: threadId };
  const streamMode = ["messages", "updates", "custom"] satisfies ("messages" | "updates" | "custom")[];
  const subagents = new Map<string, string>();

  if (input === null) {
    // The calls that were cut short run again, and the stream does not repeat the message that made them.
    const last: BaseMessage | undefined = (await agent.getState({ configurable })).values.messages?.at(-1);
    if (last) showMessage(screen, last, undefined);
  }

  for await (const chunk of await agent.stream(input, { configurable, signal, streamMode, subgraphs: true })) {
    const subagent = subagents.get(chunk[0].join("|"));
    if (chunk[1] === "messages") {
      const [message, { lc_agent_name }] = chunk[2];
      if (message.type === "ai" && lc_agent_name === "agent") screen.text(message.text);
    } else if (chunk[1] === "updates") {
      const updates: Update[] = Object.values(chunk[2]).flat();
      for (const update of updates) showUpdate(screen, update ?? {}, subagent);
    } else {
      const event: AgentEvent = chunk[2];
      if (event.type === "subagent_started") subagents.set(event.namespace.join("|"), event.subagent);
      showEvent(screen, event);
    }
  }

  const { usage, stopReason }: BuiltInState = (await agent.getState({ configurable })).values;
  const tokens = `${usage.inputTokens.toLocaleString("en")} tokens in, ${usage.outputTokens.toLocaleString("en")} out`;
  const ending = stopReason && stopReason !== "done" ? `${ENDINGS[stopReason]} ` : "";
  screen.lines(`\n${ending}${tokens}`, { style: "dim" });
}

function showUpdate(screen: Screen, { messages = [], todos }: Update, agent: string | undefined): void {
  for (const message of messages) showMessage(screen, message, agent);
  if (todos)
    screen.lines(["Plan", ...todos.map(({ status, content }) => `  ${MARKS[status]} ${content}`)].join("\n"), {
      style: "yellow",
      agent,
    });
}

function showMessage(screen: Screen, message: BaseMessage, agent: string | undefined): void {
  if (AIMessage.isInstance(message)) {
    if (agent && message.text) screen.lines(message.text, { agent });
    const calls = (message.tool_calls ?? []).filter(({ name }) => name !== "write_todos");
    for (const call of calls) screen.lines(shorten(`> ${describe(call)}`), { style: "bold", agent });
  } else if (ToolMessage.isInstance(message) && (message.status === "error" || message.name === "execute")) {
    const lines = stripVTControlCharacters(message.text)
      .split("\n")
      .filter((line) => line.trim() !== "");
    const half = MAX_OUTPUT_LINES / 2;
    const shown = lines.length > MAX_OUTPUT_LINES + 1 ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
    screen.lines(shown.map((line) => shorten(`    ${line}`)).join("\n"), {
      style: message.status === "error" ? "red" : "dim",
      agent,
    });
  }
}

function describe({ name, args }: ToolCall): string {
  if (name === "task") return `${args.subagent_type}: ${args.description}`;
  return `${name} ${args.file_path ?? args.command ?? args.pattern ?? args.path ?? JSON.stringify(args)}`;
}

function showEvent(screen: Screen, event: AgentEvent): void {
  const note = (text: string): void => screen.lines(shorten(`! ${text}`), { style: "red", agent: event.agent });
  if (event.type === "warning") note(`${event.source}: ${event.message}`);
  if (event.type === "model_failed") note(`${event.model} failed (${event.kind}): ${event.message}`);
  if (event.type === "summarization_started") note("Summarizing older messages, to stay inside the window.");
}

function shorten(text: string): string {
  const line = text.replace(/\s*\n\s*/g, " ");
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH - 1)}…` : line;
}
