import { cp, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, expect, inject, test } from "vitest";
import { installInto, REPO, run } from "../../support/pack.js";

const scratch = await mkdtemp(join(tmpdir(), "deep-installs-"));
const tarballs = new Map(inject("tarballs"));
afterAll(() => rm(scratch, { recursive: true }));

const ours = (...names) => names.map((name) => tarballs.get(name));

const addTo = (...args) => run(REPO, process.execPath, "--import", "tsx", "support/add-to-project.ts", ...args);

async function runProgram(project, source, name = "program.mjs") {
  await writeFile(join(project, name), source);
  return (await run(project, process.execPath, name)).trim();
}

/** A model of a few lines, so that a project needs no package of ours beyond those under test. */
const MODEL = `
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
const calls = [
  { name: "write_file", args: { file_path: "/a.txt", content: "saved text" } },
  { name: "read_file", args: { file_path: "/a.txt" } },
];
class Model extends BaseChatModel {
  _llmType() { return "fixed"; }
  bindTools() { return this; }
  async _generate(messages) {
    const tool_calls = calls.splice(0, 1);
    return { generations: [{ text: "", message: new AIMessage({ content: tool_calls.length ? "" : messages.at(-1).text, tool_calls }) }] };
  }
}
const model = new Model({});`;

const smallProgram = (backend) => `${MODEL}
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
const backend = ${backend};
const { messages } = await createAgent({ model, backend, middleware: [createFilesystemMiddleware()] }).invoke({ messages: "Go" });
console.log(messages.at(-1).text);`;

test.concurrent("core, one middleware and one backend run alone, and the backend swaps with one package and one line", async () => {
  const project = await installInto(join(scratch, "small"), ours("core", "middleware-filesystem", "backend-state"));

  expect(await runProgram(project, smallProgram('new (await import("@deep/backend-state")).StateBackend()'))).toContain(
    "saved text",
  );
  expect(await readdir(join(project, "node_modules/@deep"))).toEqual([
    "backend-state",
    "core",
    "middleware-filesystem",
  ]);
  const installed = await readdir(join(project, "node_modules"));
  expect(installed.filter((name) => ["e2b", "pg", "@supabase", "langchain", "libsql"].includes(name))).toEqual([]);

  await run(project, "npm", "remove", "@deep/backend-state");
  await run(project, "npm", "install", ...ours("backend-filesystem"));
  await runProgram(
    project,
    smallProgram('new (await import("@deep/backend-filesystem")).FilesystemBackend({ rootDir: "." })'),
  );
  expect(await readFile(join(project, "a.txt"), "utf8")).toBe("saved text");
});

test.concurrent("a third party's middleware and backend build, test themselves, and run in an agent with their state typed", async () => {
  const theirs: string[] = [];
  for (const kind of ["middleware", "backend"]) {
    const copy = join(scratch, kind);
    await cp(join(REPO, `examples/${kind}-template`), copy, {
      recursive: true,
      filter: (path) => !/\/(node_modules|dist)$/.test(path),
    });
    await addTo(copy, "core", "testing");
    const { peerDependencies } = JSON.parse(await readFile(join(copy, "package.json"), "utf8"));
    expect(peerDependencies["@deep/core"]).toMatch(/^>=/);
    expect(await run(copy, "npm", "test")).toMatch(/\d+ passed/);
    await run(copy, "npm", "pack");
    theirs.push(join(copy, `deep-${kind}-template-0.1.0.tgz`));
  }
  const tools = ["typescript@7.1.2", "@types/node@20"];
  const project = await installInto(join(scratch, "user"), [
    ...theirs,
    ...ours("core", "testing", "middleware-filesystem"),
    ...tools,
  ]);
  const program = `
    import { createAgent } from "@deep/core";
    import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
    import { scriptedModel } from "@deep/testing";
    import { MapBackend } from "deep-backend-template";
    import { createOfficeHoursMiddleware } from "deep-middleware-template";
    const backend = new MapBackend();
    const file_path = "/a.txt";
    const model = scriptedModel([{ call: "write_file", args: { file_path, content: "text" } }, { call: "delete", args: { file_path } }, "Done."]);
    const officeHours = createOfficeHoursMiddleware({ tools: ["delete"], isOpen: () => false });
    const result = await createAgent({ model, backend, middleware: [createFilesystemMiddleware(), officeHours] }).invoke({ messages: "Go" });
    // @ts-expect-error It is a number.
    const mistyped: string = result.replyCount;
    console.log(mistyped, (await backend.stat(file_path))?.size);`;
  await writeFile(join(project, "main.ts"), program);

  await run(project, "npx", "tsc", "main.ts", "--strict", "--module", "nodenext", "--skipLibCheck", "--types", "node");

  expect((await run(project, process.execPath, "main.js")).trim()).toBe("3 4");
});

test.concurrent("add-to copes with a project that has a byte order mark, is not an ES module and ignores tarballs", async () => {
  const project = await mkdtemp(join(scratch, "commonjs-"));
  await writeFile(join(project, "package.json"), '\uFEFF{ "private": true }');
  await writeFile(join(project, ".gitignore"), "node_modules\n*.tgz\n");
  await run(project, "git", "init");

  expect(await addTo(project, "core")).toContain('lacks "type": "module"');
  expect(await readdir(join(project, "node_modules/@deep"))).toEqual(["core"]);
  expect(await run(project, "git", "status", "--short", "--untracked-files")).toContain("vendor/deep/deep-core-");
});

test.concurrent("every package loads with import and with require(), and core bundles for a browser", async () => {
  const project = await installInto(join(scratch, "all"), [...tarballs.values()]);
  const check = `
    (async () => {
      for (const name of ${JSON.stringify([...tarballs.keys()])}) {
        const [required, imported] = [require("@deep/" + name), await import("@deep/" + name)];
        if (Object.keys(imported).length > 0 && Object.keys(imported).every((key) => required[key] === imported[key])) console.log(name);
      }
      // In CommonJS the user's LangChain is a second copy, beside the one that we import.
      const { tool } = require("@langchain/core/tools");
      const { MemorySaver } = require("@langchain/langgraph");
      const tools = [tool(() => "pong", { name: "ping", schema: require("zod").object({}) })];
      const model = require("@deep/testing").scriptedModel([{ call: "ping" }, ({ messages }) => messages.at(-1).text]);
      const agent = require("@deep/agent").createDeepAgent({ model, tools, checkpointer: new MemorySaver() });
      console.log((await agent.invoke({ messages: "Go" }, { configurable: { thread_id: "t" } })).messages.at(-1).text);
    })();`;

  expect((await runProgram(project, check, "check.cjs")).split("\n")).toEqual([...tarballs.keys(), "pong"]);

  const contents = smallProgram("undefined")
    .replace(/import \{ createFilesystemMiddleware.*/, "")
    .replace("createFilesystemMiddleware()", "");
  const bundle = await build({
    stdin: { contents, resolveDir: project },
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
  });
  expect(await runProgram(project, bundle.outputFiles[0].text)).toContain('no tool named "read_file"');
});

test.concurrent("the repository installs from git, as `deep`, and runs an agent", async () => {
  const project = await installInto(join(scratch, "git"), [`git+file://${REPO}`]);
  const program = `${MODEL}
    import { createDeepAgent } from "deep";
    console.log((await createDeepAgent({ model }).invoke({ messages: "Go" })).files["/a.txt"].content);`;

  expect(await runProgram(project, program)).toBe("saved text");
});
