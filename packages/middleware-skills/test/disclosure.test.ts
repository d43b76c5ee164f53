import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { getEncoding } from "js-tiktoken";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { diskWith, skillFile, skillFiles, thousandNames, threadOf } from "./helpers.js";

const sources = ["/skills"];
const read = (path, offset?) => ({ call: "read_skill", args: { path, offset } });
const find = (query, offset?) => ({ call: "find_skills", args: { query, offset } });
const fromLoader = (skills) => createSkillsMiddleware({ loader: { load: async () => skills } });
const inState = (files, script) =>
  runMiddleware(createSkillsMiddleware({ sources }), {
    backend: new StateBackend(),
    tools: [toolOf("read_file")],
    input: { files } as any,
    script,
  });

test("the prompt has each name, description and path, no body, and no tool of its own", async () => {
  const files = {
    ...skillFiles(["pdf"]),
    "/skills/manual/SKILL.md": skillFile("manual", "By hand", "disable-model-invocation: true\n"),
  };

  const { system, tools, names } = await threadOf(new StateBackend()).run({ files });

  expect(system.split("\n")).toEqual([expect.stringContaining("read_file"), "- pdf: About pdf (/skills/pdf/SKILL.md)"]);
  expect([tools, names]).toEqual([["read_file"], ["manual", "pdf"]]);
});

test("with no skills, nothing is added", async () => {
  expect((await runMiddleware(fromLoader([]))).requests).toMatchObject([{ system: "", tools: [] }]);
});

test("a skill and a memory cost under 330 tokens, and the prompt is the same at each call", async () => {
  const files = { ...skillFiles(["pdf"]), "/AGENTS.md": "Use pnpm." };
  const loader = { load: async () => [{ name: "pdf", description: "About pdf", content: "Body" }] };
  const encoding = getEncoding("o200k_base");

  for (const options of [{ sources }, { loader }]) {
    const model = scriptedModel([{ call: "read_file" }, "Done."]);
    const middleware = [createSkillsMiddleware(options), createMemoryMiddleware({ sources: ["/AGENTS.md"] })];
    const tools = [toolOf("read_file"), toolOf("write_file")];
    await createAgent({ model, backend: new StateBackend(), tools, middleware }).invoke({ messages: "Go", files });

    const [first, second] = model.requests.map(
      (request) => request.system + JSON.stringify(request.tools.slice(tools.length)),
    );
    expect(second).toBe(first);
    expect(encoding.encode(first).length).toBeLessThan(330);
  }
});

describe("with 1,000 skills", () => {
  const files = {
    ...skillFiles(thousandNames),
    "/skills/zip/SKILL.md": skillFile("zip", "About unpacking archives, 解压文件"),
    "/skills/zoo/SKILL.md": skillFile("zoo", "About archives", "disable-model-invocation: yes\n"),
  };

  test("the catalogue is cut visibly, and a search finds what was left out", async () => {
    const script = [[find("about ARCHIVES"), find("解压"), find("zebra")]];

    const { requests, toolResults } = await inState(files, script);

    const [{ system }] = requests;
    expect(system.length).toBeLessThan(16_300);
    expect(system).toContain(
      `[${1001 - system.match(/^- /gm)!.length} more are not listed. Search them with find_skills.]`,
    );
    expect(toolResults.map(({ text }) => text.slice(0, 8))).toEqual(["- zip: A", "- zip: A", "No skill"]);
  });

  test("an empty query pages through them all", async () => {
    const next = ({ messages }) => {
      const [, offset] = /offset (\d+)/.exec(messages.at(-1).text) ?? [];
      return offset ? find("", offset) : "Done.";
    };

    const { toolResults } = await inState(files, [find(""), ...Array(20).fill(next)]);

    expect(toolResults.flatMap(({ text }) => text.match(/(?<=^- )[\w-]+/gm))).toEqual([...thousandNames, "zip"]);
  });
});

describe("a loader", () => {
  const assets = {
    "./notes.md": "Notes",
    "lazy.txt": async () => Buffer.from("café", "latin1"),
    "a.pdf": async () => Buffer.from("%PDF-1.7"),
  };
  const pdf = { name: "pdf", description: "PDFs", content: "The body", assets };

  test("wins over the backend", async () => {
    const { run } = threadOf(new StateBackend(), { loader: { load: async () => [{ content: skillFile("csv") }] } });

    const { skillsMetadata, system } = await run({ files: skillFiles(["pdf"]) });

    expect(skillsMetadata).toEqual([{ name: "csv", description: "About csv", path: "/skills/csv/SKILL.md" }]);
    expect(system).toContain("read_skill");
  });

  test("lets the model read a body and assets, which stay out of the state", async () => {
    const names = ["SKILL.md", "notes.md", "lazy.txt", "a.pdf", "constructor", "../../etc/passwd"];

    const { toolResults, result } = await runMiddleware(fromLoader([pdf]), {
      script: [names.map((name) => read(`/skills/pdf/${name}`))],
    });

    expect(toolResults.map(({ text }) => text)).toEqual([
      "The body\n\n[Files in the skill's folder: notes.md, lazy.txt, a.pdf]",
      "Notes",
      "café",
      expect.stringContaining("not a text file"),
      expect.stringMatching(/does not exist.*notes.md/s),
      expect.stringContaining("in no skill's folder"),
    ]);
    expect(JSON.stringify(result.skillsMetadata)).not.toContain("The body");
  });

  test("may give paths that clash or are no use, and each skill can still be read", async () => {
    const paths = ["/same", "/same/", "same/SKILL.md", "", "/", "../up"];
    const skills = paths.map((path, index) => ({
      name: `s${index}`,
      description: "About",
      content: `Body ${index}`,
      path,
    }));
    const readAll = ({ system }) => system.match(/\/\S+SKILL\.md/g).map((path) => read(path));

    const { toolResults } = await runMiddleware(fromLoader(skills), { script: [readAll] });

    expect(toolResults.map(({ text }) => text)).toEqual(skills.map(({ content }) => content));
  });

  test("has a long body read in pages", async () => {
    const content = `a${"😀".repeat(30_000)}`;
    const script = [read("/skills/pdf/SKILL.md"), read("/skills/pdf/SKILL.md", 39_999)];

    const { toolResults } = await runMiddleware(fromLoader([{ ...pdf, content, assets: {} }]), { script });

    expect(toolResults[0].text.replace(/\n\[Cut.*offset 39999.*/, "") + toolResults[1].text).toBe(content);
  });

  test("that fails part of the way keeps what it gave and what the thread had", async () => {
    let isDown = false;
    async function* load() {
      yield { ...pdf, description: isDown ? "Newer" : "PDFs" };
      yield isDown ? { name: "no content" } : { content: skillFile("csv") };
    }
    const { run } = threadOf(undefined, { loader: { load } });
    await run();
    isDown = true;

    expect(await run()).toMatchObject({
      skillsMetadata: [{ name: "csv" }, { description: "Newer" }],
      warnings: [expect.stringContaining("number 2 is not valid")],
    });
  });
});

test("a backend that read_file does not reach gets read_skill, for the skills' folders only", async () => {
  const backend = await diskWith({ ...skillFiles(["pdf"]), "/skills/pdf/notes.md": "Notes", "/skills/key": "Secret" });

  const { toolResults } = await runMiddleware(createSkillsMiddleware({ sources, backend }), {
    backend: new StateBackend(),
    tools: [toolOf("read_file")],
    script: [["pdf/SKILL.md", "pdf/notes.md", "key"].map((name) => read(`/skills/${name}`))],
  });

  expect(toolResults).toMatchObject([{ content: skillFile("pdf") }, { content: "Notes" }, { status: "error" }]);
});

test.each([
  [{}, new StateBackend(), "`sources` or a `loader`"],
  [{ sources, agent: "a" }, new StateBackend(), '"agent"'],
  [{ loader: {} }, undefined, "load method"],
  [{ sources }, undefined, "has no backend"],
  [{ sources }, new StateBackend(), "Add createFilesystemMiddleware()"],
])("the set-up %j is refused at build", (options, backend, hint) => {
  expect(() =>
    createAgent({ model: scriptedModel([]), backend, middleware: [createSkillsMiddleware(options as any)] }),
  ).toThrow(hint);
});

test("it works in LangChain's createAgent, with read_file or without", async () => {
  const backend = await diskWith(skillFiles(["csv", "pdf"]));
  const model = scriptedModel([[read("/skills/pdf/SKILL.md"), find("pdf")], "Done.", "Done.", "Done."]);
  const middleware = [createSkillsMiddleware({ sources, backend, maxCharacters: 50 })];
  const agent = createLangChainAgent({ model, middleware, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "t" } };

  const { messages } = await agent.invoke({ messages: "Go" }, config);
  const { skillsMetadata } = await agent.invoke({ messages: "Again" }, config);
  await createLangChainAgent({ model, middleware, tools: [toolOf("read_file")] }).invoke({ messages: "Go" });

  expect(messages.slice(2, 4).map(({ text }) => text)).toEqual([
    skillFile("pdf"),
    "- pdf: About pdf (/skills/pdf/SKILL.md)",
  ]);
  expect(skillsMetadata).toMatchObject([{ name: "csv" }, { name: "pdf" }]);
  expect(model.requests[2].system).toBe(model.requests[0].system);
  expect(model.requests[3].tools.map(({ name }) => name)).toEqual(["read_file", "find_skills"]);
});
