// The model sees one line for a skill, and reads its body only when the task calls for it.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { scriptedModel } from "@deep/testing";

const path = "/skills/release-notes/SKILL.md";
const skill = `---
name: release-notes
description: Use when: the user asks for release notes
---
Put breaking changes first.`;

const model = scriptedModel([
  { call: "read_file", args: { file_path: path } },
  "Breaking: Node 18 is no longer supported.",
]);
const agent = createAgent({
  model,
  backend: new StateBackend(),
  middleware: [createSkillsMiddleware({ sources: ["/skills"] }), createFilesystemMiddleware()],
});

const { skillsMetadata, messages } = await agent.invoke({
  messages: "Write the release notes",
  files: { [path]: skill },
});

console.log("Skills:", skillsMetadata);
for (const { type, text } of messages) if (text) console.log(`${type}: ${text}`);
