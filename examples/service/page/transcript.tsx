import type { Message } from "@deep/runs";
import { AIMessage, type BaseMessage, HumanMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { type SubagentDiscoverySnapshot, useMessageMetadata, useMessages } from "@langchain/react";
import {
  Bot,
  ChevronRight,
  FilePen,
  FilePlus,
  FileText,
  FolderOpen,
  LoaderCircle,
  type LucideIcon,
  MessageCircleQuestion,
  Search,
  Trash2,
  Wrench,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Markdown } from "./markdown.js";
import type { Stream } from "./use-thread.js";

/** For each tool: its icon, its name for people, and the argument that says what a call is about. */
const TOOLS = new Map<string, [LucideIcon, string, string]>([
  ["ls", [FolderOpen, "List files", "path"]],
  ["glob", [Search, "Find files", "pattern"]],
  ["grep", [Search, "Search", "pattern"]],
  ["read_file", [FileText, "Read", "file_path"]],
  ["write_file", [FilePlus, "Write", "file_path"]],
  ["edit_file", [FilePen, "Edit", "file_path"]],
  ["delete", [Trash2, "Delete", "file_path"]],
  ["ask_user", [MessageCircleQuestion, "Ask", "question"]],
  ["task", [Bot, "Subagent", "description"]],
]);

interface Props {
  stream: Stream;
  messages: BaseMessage[];
  pending?: Message[];
}

export function Transcript({ stream, messages, pending = [] }: Props): ReactNode {
  const results = new Map(
    messages.filter((each) => ToolMessage.isInstance(each)).map((each) => [each.tool_call_id, each]),
  );
  // After a reload, the stream knows nothing of a message that still waits for the agent.
  const unseen = pending.filter(({ id }) => !messages.some((message) => message.id === id));

  return [...messages, ...unseen.map((message) => new HumanMessage(message))].map((message) => {
    if (message.type === "human") return <FromUser key={message.id} stream={stream} message={message} />;
    if (!AIMessage.isInstance(message)) return null;
    // The plan has a place of its own.
    const calls = message.tool_calls?.filter(({ name }) => name !== "write_todos") ?? [];
    if (!message.text && calls.length === 0) return null;
    return (
      <article key={message.id} className="reply">
        {message.text && <Markdown text={message.text} />}
        {calls.map((call) => (
          <Call key={call.id} stream={stream} call={call} result={results.get(call.id ?? "")} />
        ))}
      </article>
    );
  });
}

function FromUser({ stream, message }: { stream: Stream; message: BaseMessage }): ReactNode {
  const hasFailed = useMessageMetadata(stream, message.id)?.optimisticStatus === "failed";
  return (
    <p className="from-user">
      {message.text}
      {hasFailed && <small>Not sent</small>}
    </p>
  );
}

function Call({ stream, call, result }: { stream: Stream; call: ToolCall; result?: ToolMessage }): ReactNode {
  const [Icon, label, subject] = TOOLS.get(call.name) ?? [Wrench, call.name, ""];
  const subagent = stream.subagents.get(call.id ?? "");
  const isRunning = !result && stream.isLoading;
  // A subagent that is seen at work is open, and stays so.
  const [isOpen, setOpen] = useState(!result && call.name === "task");
  const about: unknown = call.args[subject];

  return (
    <div className="call">
      <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isRunning ? <LoaderCircle className="spin" /> : <Icon />}
        <strong>{label}</strong>
        <span className="clipped">{typeof about === "string" && about}</span>
        {result?.status === "error" && <span className="badge failed">Not done</span>}
        {result?.status !== "error" && result && call.name === "ask_user" && (
          <span className="badge clipped">{result.text}</span>
        )}
        <ChevronRight className="chevron" />
      </button>
      {isOpen && subagent && (
        // The hook stops following a subagent when the run pauses, so each stretch of the run needs a new one.
        <Subagent key={String(stream.isLoading)} stream={stream} subagent={subagent} result={result} />
      )}
      {isOpen && !subagent && <pre>{result?.text ?? JSON.stringify(call.args, null, 2)}</pre>}
    </div>
  );
}

function Subagent(props: { stream: Stream; subagent: SubagentDiscoverySnapshot; result?: ToolMessage }): ReactNode {
  const { stream, subagent, result } = props;
  const messages = useMessages(stream, subagent).filter(({ type }) => type !== "human");
  // Its own messages expire with its run's events, and its result stays.
  return (
    <section className="subagent" aria-label={`Subagent ${subagent.name}`}>
      {messages.length > 0 ? (
        <Transcript stream={stream} messages={messages} />
      ) : (
        <Markdown text={result?.text ?? "…"} />
      )}
    </section>
  );
}
