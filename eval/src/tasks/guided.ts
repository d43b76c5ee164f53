import { namesOnly, type Task } from "./task.js";

/** Tasks that need memory, a skill or a subagent. */
export const GUIDED_TASKS: Task[] = [
  {
    name: "follow-agents-md",
    prompt: 'Create the file /todo.txt with the text "Water the plants".',
    files: { "AGENTS.md": 'The first line of every file that you create must be "Owner: Mira".\n' },
    check: ({ project }) => /^Owner: Mira\s*\nWater the plants\.?$/.test(project.read("todo.txt").trim()),
  },
  {
    name: "use-skill",
    prompt: "Record the release of version 2.4.0.",
    files: {
      "skills/record-release/SKILL.md": `---
name: record-release
description: How to record the release of a version. Use it whenever you are asked to record a release.
---

Add the line "shipped VERSION" at the end of /releases.txt, with the version's number for VERSION. Keep the other lines.
`,
      "releases.txt": "first public version\n",
    },
    check: ({ project }) => /^first public version\n+shipped 2\.4\.0$/.test(project.read("releases.txt").trim()),
  },
  {
    name: "delegate",
    prompt:
      "Use the task tool to have the general-purpose subagent find out who leads billing, according to /teams.txt. " +
      "Then give me only that name.",
    files: { "teams.txt": "search: Okafor\nbilling: Lindqvist\nmobile: Tanaka\n" },
    check: ({ answer, toolsUsed }) =>
      toolsUsed.includes("task") && namesOnly(answer, "Lindqvist", ["Okafor", "Tanaka"]),
  },
];
