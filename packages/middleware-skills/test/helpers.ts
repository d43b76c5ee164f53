import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createAgent } from "@deep/core";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { onTestFinished } from "vitest";

export const skillFile = (name, description = `About ${name}`, more = "") =>
  `---\nname: ${name}\ndescription: ${description}\n${more}---\nBody of ${name}`;

export const skillFiles = (names, folder = "/skills") =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, skillFile(name)]));

export const thousandNames = Array.from({ length: 1000 }, (_, index) => `skill-${String(index).padStart(3, "0")}`);

export async function diskWith(files) {
  const rootDir = await mkdtemp(join(tmpdir(), "skills-"));
  onTestFinished(() => rm(rootDir, { recursive: true }));
  for (const [path, content] of Object.entries<any>(files)) {
    await mkdir(dirname(join(rootDir, path)), { recursive: true });
    await writeFile(join(rootDir, path), content);
  }
  return new FilesystemBackend({ rootDir });
}

/** An agent on one thread. `run` gives the result, with the skills' names, the prompt and the warnings of that run. */
export function threadOf(backend, options: object = {}, checkpointer = new MemorySaver()) {
  const [model, warnings] = [scriptedModel(() => "Done."), [] as string[]];
  const onEvent = ({ message }: any) => void warnings.push(message);
  const middleware = [createSkillsMiddleware({ sources: ["/skills"], ...options })];
  const agent = createAgent({ model, backend, tools: [toolOf("read_file")], middleware, checkpointer, onEvent });
  async function run(input = {}, configurable = {}): Promise<any> {
    const result = await agent.invoke(
      { messages: "Go", ...input },
      { configurable: { thread_id: "t", ...configurable } },
    );
    const { system, tools } = model.requests.at(-1)!;
    const names = result.skillsMetadata.map(({ name }) => name);
    return { ...result, names, system, tools: tools.map(({ name }) => name), warnings: warnings.splice(0) };
  }
  return { run, checkpointer };
}
