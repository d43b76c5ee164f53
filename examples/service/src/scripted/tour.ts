import type { ScriptedCall, ScriptedReply } from "@deep/testing";
import { type BaseMessage, ToolMessage } from "@langchain/core/messages";

const REQUEST = "Plan a weekend in Lisbon";
const RESEARCH = "Look through the notes, and suggest three places in Lisbon";
const PLAN = ["Ask what you enjoy", "Find places to go", "Write the itinerary", "Leave room for a sunset"];

const FINDINGS = `Three places that fit into two days:

- **Alfama**, for its lanes and viewpoints
- **Belém**, for the monastery and custard tarts
- **Sintra**, a short train ride away`;

const SUNDAY = "Morning: the train to Sintra\nAfternoon: Pena Palace\nEvening: pack\n";
const SUNDAY_WITH_SUNSET =
  "Morning: the train to Sintra\nAfternoon: Pena Palace\nEvening: sunset at Graça\nLate: fado in Alfama\n";

/** What the tour's tools have said so far. */
interface Known {
  taste: string;
  /** A name that no file of the user's has. */
  file_path: string;
}

const STEPS: ((known: Known) => ScriptedReply)[] = [
  () => ({
    text: "I am a scripted model, so this trip is always the same. Here is my plan.",
    calls: [plan(0), { call: "ls" }],
  }),
  () => ({
    calls: [{ call: "ask_user", args: { question: "What do you enjoy most?", choices: ["Food", "History", "Views"] } }],
  }),
  () => ({
    text: "Good choice. A subagent will look for places.",
    calls: [plan(1), { call: "task", args: { subagent_type: "general-purpose", description: RESEARCH } }],
  }),
  () => ({ calls: [plan(2)] }),
  ({ taste, file_path }) => {
    const saturday = "Morning: a walk through Alfama\nAfternoon: the tram to Belém\n";
    const content = `# Lisbon: ${taste}\n\n## Saturday\n${saturday}\n## Sunday\n${SUNDAY}`;
    return { calls: [{ call: "write_file", args: { file_path, content } }] };
  },
  () => ({ calls: [plan(3)] }),
  ({ file_path }) => ({
    text: "Sunday ends too early, so I would change its evening.",
    calls: [{ call: "edit_file", args: { file_path, old_string: SUNDAY, new_string: SUNDAY_WITH_SUNSET } }],
  }),
  () => ({ calls: [plan(4)] }),
  ({ file_path }) => ({
    text: `### Your weekend is ready

| | Morning | Afternoon | Evening |
| --- | --- | --- | --- |
| **Saturday** | Alfama | Belém | Free |
| **Sunday** | Sintra | Pena Palace | Sunset and fado |

Download [${file_path.slice(1)}](${file_path}), or press **Undo** to take it back.`,
  }),
];

/** The next reply of a run that shows each part of the page, or `undefined` if the log is not in the midst of one. */
export function continueTour(log: BaseMessage[]): ScriptedReply | undefined {
  if (log[0]?.text === RESEARCH) return log.length === 1 ? { calls: [{ call: "ls" }] } : { text: FINDINGS };

  const start = log.findLastIndex(({ type, text }) => type === "human" && text === REQUEST);
  if (start < 0) return undefined;
  const since = log.slice(start + 1);
  const results = since.filter((message) => ToolMessage.isInstance(message));
  const step = STEPS[since.filter(({ type }) => type === "ai").length];
  const last = since.at(-1);
  const failed = results.find(({ status }) => status === "error");
  if (failed) return failed === last ? { text: "(Scripted reply.) Then I will leave it there." } : undefined;

  const resultOf = (tool: string): string => results.find(({ name }) => name === tool)?.text ?? "";
  const reply = step?.({ taste: resultOf("ask_user"), file_path: freePath(resultOf("ls")) });
  if (!reply || last?.type !== "human") return reply;
  return { ...reply, text: `I got your message. A real model would now change course.\n\n${reply.text ?? ""}` };
}

function plan(done: number): ScriptedCall {
  const statusOf = (index: number): string => (index < done ? "completed" : index === done ? "in_progress" : "pending");
  return { call: "write_todos", args: { todos: PLAN.map((content, index) => ({ content, status: statusOf(index) })) } };
}

function freePath(listing: string, number = 1): string {
  const path = number === 1 ? "/lisbon.md" : `/lisbon-${number}.md`;
  return listing.includes(path) ? freePath(listing, number + 1) : path;
}
