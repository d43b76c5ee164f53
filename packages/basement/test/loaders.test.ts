import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { BasementClient, BasementMemoryLoader, BasementSkillsLoader } from "@deep/basement";
import { createAgent } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { runMiddleware, scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { expect, onTestFinished, test } from "vitest";
import { startBasement, status } from "./server.js";

const read = (path) => ({ call: "read_skill", args: { path } });
const skillFile = (name) => `---\nname: ${name}\ndescription: Built-in ${name}\n---\nBuilt-in body`;
const apiSkill = (name, fields = {}) => ({
  name,
  description: `API ${name}`,
  content: "API body",
  path: `/skills/${name}`,
  ...fields,
});

async function folderWith(files) {
  const root = await mkdtemp(join(tmpdir(), "basement-"));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [path, content] of Object.entries<any>(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  return root;
}

async function skillsFrom(answer, builtInDirs: string[] = [], options = {}) {
  const { baseUrl, requests } = await startBasement(answer);
  const client = new BasementClient({ baseUrl, assetsUrl: `${baseUrl}/assets`, maxRetries: 0 });
  const loader = new BasementSkillsLoader({ client, builtInDirs, tokenProvider: () => "token" });
  return { skills: createSkillsMiddleware({ loader, ...options }), requests };
}

test("one agent serves many users, rides out an outage, and stores no token", async () => {
  let isDown = false;
  const { baseUrl, requests } = await startBasement(({ url, token }) => {
    const user = token.replace("secret-", "");
    if (isDown) return status(401, {}, token);
    return url.includes("skills") ? [apiSkill(`for-${user}`)] : [{ name: "who", content: `I am ${user}` }];
  });
  const options = {
    client: new BasementClient({ baseUrl, cacheTtlMs: 0 }),
    tokenProvider: ({ context }) => context.token,
  };
  const [model, checkpointer, events] = [scriptedModel(({ system }) => system), new MemorySaver(), [] as any[]];
  const agent = createAgent({
    model,
    checkpointer,
    onEvent: (event) => void events.push(event),
    middleware: [
      createSkillsMiddleware({ loader: new BasementSkillsLoader(options) }),
      createMemoryMiddleware({ loader: new BasementMemoryLoader(options) }),
    ],
  });
  const promptOf = async (user, token?) => {
    const config = { configurable: { thread_id: user }, context: { token } };
    return (await agent.invoke({ messages: "Hi" }, config)).messages.at(-1)!.text;
  };

  const [ann, bob, guest] = await Promise.all([
    promptOf("ann", "secret-ann"),
    promptOf("bob", "secret-bob"),
    promptOf("guest"),
  ]);
  expect(ann).toMatch(/for-ann.*I am ann/s);
  expect(bob).toBe(ann.replaceAll("ann", "bob"));
  expect(guest).toBe("");
  expect(requests).toHaveLength(4);

  isDown = true;
  expect(await promptOf("ann", "secret-ann")).toBe(ann);
  expect(events.map(({ message }) => message)).toEqual([
    expect.stringContaining("401"),
    expect.stringContaining("401"),
  ]);
  const history = [];
  for await (const tuple of checkpointer.list({ configurable: { thread_id: "ann" } })) history.push(tuple);
  expect(JSON.stringify([events, history])).not.toContain("secret");
});

test("the model reads a skill's body and assets, with one request for the list", async () => {
  const assets = [
    { path: "notes.md", content: "Inline" },
    { path: "scripts/run.py", type: "script", storage_path: "u1/run.py" },
  ];
  const { skills, requests } = await skillsFrom(({ url }) =>
    url.startsWith("/assets") ? status(200, {}, "print(1)") : { response: [apiSkill("pdf", { assets })] },
  );

  const { toolResults } = await runMiddleware(skills, {
    script: ["SKILL.md", "notes.md", "scripts/run.py"].map((name) => read(`/skills/pdf/${name}`)),
  });

  expect(toolResults.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^API body.*scripts\/run.py/s),
    "Inline",
    "print(1)",
  ]);
  expect(requests).toMatchObject([{ token: "token" }, { url: "/assets/u1/run.py", token: undefined }]);
});

test("target_agents and both forms of allowed_tools come through", async () => {
  const list = [
    apiSkill("all", { target_agents: ["*"], metadata: { allowed_tools: "ls grep" } }),
    apiSkill("mine", { target_agents: ["analyst"], metadata: { allowed_tools: ["ls"] } }),
    apiSkill("theirs", { target_agents: ["writer"] }),
  ];
  const { skills } = await skillsFrom(() => list, [], { agentName: "analyst" });

  expect((await runMiddleware(skills)).result.skillsMetadata).toMatchObject([
    { name: "all", allowedTools: ["ls", "grep"] },
    { name: "mine", allowedTools: ["ls"] },
  ]);
});

test("the API's skills win over built-in ones, whose host paths stay hidden", async () => {
  const root = await folderWith({
    "pdf/SKILL.md": skillFile("pdf"),
    "office/csv/skill.md": Buffer.from(`\ufeff${skillFile("csv")}`, "utf16le"),
    "office/csv/examples/SKILL.md": "An asset",
    "node_modules/x/SKILL.md": skillFile("x"),
  });
  const { skills } = await skillsFrom(() => [apiSkill("pdf")], [root]);

  const { result, requests, toolResults } = await runMiddleware(skills, {
    script: [read("/built-in/1/office/csv/examples/SKILL.md")],
  });

  expect(result.skillsMetadata.map(({ description }) => description)).toEqual(["Built-in csv", "API pdf"]);
  expect(toolResults[0].text).toBe("An asset");
  expect(requests[0].system).not.toContain(root);
});

test("built-in skills work while the API is down; a mistyped folder and a link out of one warn", async () => {
  const root = await folderWith({ "pdf/SKILL.md": skillFile("pdf"), "outside.txt": "Private" });
  await symlink(join(root, "outside.txt"), join(root, "pdf/link.txt"));
  const { skills } = await skillsFrom(() => status(500), [join(root, "pdf"), join(root, "typo")]);

  const { toolResults, events } = await runMiddleware(skills, { script: [read("/built-in/1/pdf/SKILL.md")] });

  expect(toolResults[0].text).toBe(skillFile("pdf"));
  expect(events.map(({ message }: any) => message)).toEqual(
    ["link leaves", "typo", "500"].map((words) => expect.stringContaining(words)),
  );
});

test("a loader needs a tokenProvider", () => {
  expect(() => new BasementMemoryLoader({} as any)).toThrow("tokenProvider");
  expect(() => new BasementSkillsLoader({ tokenProvider: () => "", dirs: [] } as any)).toThrow('"dirs"');
});
