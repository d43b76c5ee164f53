import type { SubAgent } from "@deep/agent";
import type { StructuredToolInterface } from "@langchain/core/tools";

export const DOCUMENTS = "/.agent/documents";
export const SCRATCH = "/.agent/scratch";
export const SKILLS = "/.agent/skills";

export const SYSTEM_PROMPT = `You are a coding agent at work in the user's project. Read before you edit, make the smallest change that is right, and run the tests before you say that it works.
Keep what later conversations should know in ${DOCUMENTS}, and working notes in ${SCRATCH}. Commands cannot see either.`;

export const NO_TERMINAL = "There is no terminal on which to ask for approval.";

const READING = ["ls", "read_file", "glob", "grep"];

/** Each role has only the tools that its job needs. `lookups` names the MCP tools that change nothing. */
export function roles({ lookups, diff }: { lookups: string[]; diff: StructuredToolInterface }): SubAgent[] {
  return [
    {
      name: "analyzer",
      description: "Finds the cause of a fault, or explains code. Changes nothing.",
      systemPrompt: "You are the analyzer. Read the code, and report what you found, with files and lines.",
      tools: [...READING, ...lookups],
    },
    {
      name: "writer",
      description: "Makes a change that you have specified. Cannot run or delete anything.",
      systemPrompt: "You are the writer. Make the change that you are given, in the code's own style, and report it.",
      tools: [...READING, "write_file", "edit_file"],
    },
    {
      name: "test-runner",
      description: "Runs tests and reports what fails. Has no tool that writes or deletes.",
      systemPrompt: "You are the test-runner. Run the tests, change nothing, and report each failure with its message.",
      tools: [...READING, "execute"],
    },
    {
      name: "reviewer",
      description: "Reviews a change. Changes nothing.",
      systemPrompt: "You are the reviewer. Call diff to see the change, and follow the code-review skill.",
      tools: [...READING, diff],
    },
    {
      name: "fork",
      description: "Does a side task that needs what you have learned, with your tools.",
      mode: "fork",
    },
  ];
}
