// A researcher, a writer and a reviewer share files, and their streams are shown side by side.
// In a terminal the columns fill as the words arrive. Piped, they are printed once, at the end.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSubAgentMiddleware, type SubAgentRunStream } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";

const FACT = "A heat pump gives 3 to 4 kWh of heat for each kWh of power.";
const COLUMN_WIDTH = 24;

const read = (file_path: string) => ({ call: "read_file", args: { file_path } });
const write = (file_path: string, content: string) => ({ call: "write_file", args: { file_path, content } });
const task = (subagent_type: string, description: string) => ({ call: "task", args: { description, subagent_type } });

const team = createSubAgentMiddleware({
  generalPurposeAgent: false,
  subagents: [
    {
      name: "researcher",
      description: "Finds facts, and saves them as notes.",
      tools: ["search", "write_file"],
      model: scriptedModel([
        { text: "I will look for figures.", calls: [{ call: "search", args: { query: "heat pump efficiency" } }] },
        write("/notes.md", FACT),
        "The figures are in /notes.md.",
      ]),
    },
    {
      name: "writer",
      description: "Turns notes into an article.",
      tools: ["read_file", "write_file"],
      model: scriptedModel([
        { text: "First, the notes.", calls: [read("/notes.md")] },
        write("/article.md", `# Heat for less\n\n${FACT}`),
        "The draft is in /article.md.",
      ]),
    },
    {
      name: "reviewer",
      description: "Checks an article against the notes. Cannot change either.",
      tools: ["read_file"],
      model: scriptedModel([[read("/article.md"), read("/notes.md")], "Every figure matches the notes. Approved."]),
    },
  ],
});

const agent = createAgent({
  model: scriptedModel([
    task("researcher", "Find out how efficient heat pumps are. Save it in /notes.md."),
    task("writer", "Write /article.md from /notes.md."),
    task("reviewer", "Check /article.md against /notes.md."),
    "The article is written and reviewed.",
  ]),
  tools: [toolOf("search", () => FACT)],
  backend: new StateBackend(),
  middleware: [createFilesystemMiddleware(), team],
});

const columns = { researcher: "", writer: "", reviewer: "" };

function table(): string {
  const lineOfWords = new RegExp(`\\S.{0,${COLUMN_WIDTH - 1}}(?=\\s|$)|\\S{${COLUMN_WIDTH}}`, "g");
  const cells = Object.entries(columns).map(([name, text]) => [
    name,
    "─".repeat(COLUMN_WIDTH),
    ...(text.match(lineOfWords) ?? []),
  ]);
  const rows = Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, row) =>
    cells.map((lines) => (lines[row] ?? "").padEnd(COLUMN_WIDTH)).join(" │ "),
  );
  return rows.join("\n");
}

function draw(): void {
  // This does nothing unless the output is a terminal.
  console.clear();
  console.log(table());
}

async function follow({ name, messages }: SubAgentRunStream<keyof typeof columns>): Promise<void> {
  const show = (text: string): void => {
    columns[name] += text;
    if (process.stdout.isTTY) draw();
  };
  for await (const message of messages) {
    for await (const words of message.text) show(words);
    for (const call of await message.toolCalls) show(`\n→ ${call.name}\n`);
  }
}

const run = await agent.streamEvents({ messages: "Write a short article on heat pumps." }, { version: "v3" });
const followers: Promise<void>[] = [];
for await (const subagent of run.subagents) followers.push(follow(subagent));
await Promise.all(followers);

const { messages, files } = await run.output;
draw();
console.log(`\n${messages.at(-1)?.text}\nFiles: ${Object.keys(files).join(", ")}`);
