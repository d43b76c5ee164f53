import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { REPO, run } from "../../support/pack.js";
import { startProvider } from "../../support/providers.js";

const scratch = await mkdtemp(join(tmpdir(), "deep-guide-"));
const shop = join(scratch, "shop");
const guide = await readFile(join(REPO, "docs/getting-started.md"), "utf8");
const sections = new Map(guide.split(/^## /m).map((text) => [text.slice(0, text.indexOf("\n")), text]));
const blocksIn = (title) => [...sections.get(title)!.matchAll(/^```(ts|sh)\n([^]*?)^```/gm)];

const replies: any[] = [];
const server = await startProvider("anthropic", () => replies.shift());
afterAll(() => server.close().then(() => rm(scratch, { recursive: true })));

const calling = (name, args) => ({ calls: [{ name, args }] });

/** Runs commands on a terminal, where a person says yes to every question. */
async function type(commands) {
  const { PATH, HOME } = process.env;
  const env = { PATH, HOME, SHELL: "/bin/sh", ANTHROPIC_API_KEY: "key", ANTHROPIC_BASE_URL: server.url };
  const running = promisify(execFile)("script", ["-qec", `set -e\n${commands}`, "/dev/null"], { cwd: shop, env });
  running.child.stdout!.on("data", (text) => void (text.includes("[n]o") && running.child.stdin!.write("y\n")));
  return (await running).stdout;
}

/** Writes a step's files, runs its commands and checks its types. Gives what was printed and what the model saw. */
async function follow(title, ...script) {
  replies.push(...script);
  server.seen.length = 0;
  let output = "";
  for (const [, language, code = ""] of blocksIn(title)) {
    if (language === "ts") await writeFile(join(shop, /^\/\/ (\S+)/.exec(code)![1]!), code);
    else output += await type(code);
  }
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  await run(
    shop,
    join(REPO, "node_modules/.bin/tsc"),
    "chat.ts",
    ...flags,
    "--typeRoots",
    join(REPO, "node_modules/@types"),
  );
  expect([replies, output.includes("[deep]")]).toEqual([[], false]);
  expect(output).toContain(script.at(-1));
  return { output, last: server.seen.at(-1)!, seen: server.seen };
}

test("the set-up installs what was asked for, and the project can be installed again", async () => {
  const [[, , commands = ""] = [], [, , chat = ""] = []] = blocksIn("Set up");
  // Other tests use the clone's installation meanwhile, so it must not be made again.
  const adapted = commands.replaceAll("../shop", shop).replace("npm run", "npm run --ignore-scripts");

  await run(REPO, "sh", "-ec", adapted);
  await writeFile(join(shop, "chat.ts"), chat);
  await run(shop, "npm", "ci", "--prefer-offline", "--no-audit");

  const installed = await readdir(join(shop, "node_modules/@deep"));
  expect([installed.includes("sqlite"), installed.includes("postgres")]).toEqual([true, false]);
});

test.each([
  [[], /Packages: .*agent/],
  [[shop, "sqllite"], /no package "sqllite"/],
  [["examples"], /is in the clone/],
])("add-to with %j says what is wrong", async (args, message) => {
  await expect(run(REPO, process.execPath, "--import", "tsx", "support/add-to-project.ts", ...args)).rejects.toThrow(
    message,
  );
});

test("a tool", async () => {
  const { last } = await follow("1. A tool", calling("find_order", { id: "A17" }), "It broke.");

  expect(last.results[0]).toContain("arrived broken");
});

test("files", async () => {
  await follow(
    "2. Files",
    calling("write_file", { file_path: "/replies/A17.md", content: "We are sory." }),
    "Written.",
  );

  expect(await readFile(join(shop, "desk/replies/A17.md"), "utf8")).toBe("We are sory.");
});

test("memory and skills", async () => {
  const read = calling("read_file", { file_path: "/skills/refunds/SKILL.md" });
  const { last } = await follow("3. Memory and skills", read, "Yes, all of it.");

  expect(last.system).toMatch(/asks for money back[^]*The Teapot Shop/);
  expect(last.results[0]).toContain("Refund the whole price");
});

test("a subagent", async () => {
  const task = calling("task", { subagent_type: "proofreader", description: "Check /replies/A17.md" });
  const read = calling("read_file", { file_path: "/replies/A17.md" });
  const { seen } = await follow("4. A subagent", task, read, "An r is missing.", "One mistake.");

  expect(seen[2]).toMatchObject({ tools: ["read_file"], results: [expect.stringContaining("sory")] });
});

test("approval", async () => {
  const { output, last } = await follow("5. Approval", calling("refund", { id: "A17", euros: 40 }), "Refunded.");

  expect(output).toContain("wants to call refund");
  expect(last.results).toEqual(["40 euros were paid back for A17."]);
});

test("storage", async () => {
  const { last } = await follow("6. Storage", "Noted.", "On A17.");

  expect(last.text).toMatch(/I am working on order A17[^]*Which order/);
});

test("middleware of one's own", async () => {
  const { last } = await follow("7. Middleware of your own", calling("refund", { id: "A17", euros: 500 }), "I cannot.");

  expect(last.results).toEqual([expect.stringContaining("needs the owner")]);
});
