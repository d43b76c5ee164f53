// A backend that was written for deepagents keeps its own guard.
import { createDeepAgent } from "@deep/agent";
import { DeepAgentsBackend } from "@deep/backend-deepagents";
import { scriptedModel } from "@deep/testing";
import { StateBackend, type WriteResult } from "deepagents";

class NotesOnly extends StateBackend {
  override write(path: string, content: string): WriteResult {
    return path.endsWith(".md") ? super.write(path, content) : { error: "Only notes may be written." };
  }
}

const agent = createDeepAgent({
  model: scriptedModel([
    { call: "write_file", args: { file_path: "/run.sh", content: "make" } },
    { call: "write_file", args: { file_path: "/notes.md", content: "Run make." } },
    "I left a note instead.",
  ]),
  backend: new DeepAgentsBackend(new NotesOnly()),
});

const { messages } = await agent.invoke({ messages: "Write a build script" });
for (const { type, text } of messages) if (type === "tool") console.log(text);
