import { StateBackend } from "@deep/backend-state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { diskWith, skillFile, threadOf } from "./helpers.js";

const path = "/skills/pdf/SKILL.md";
const plain = skillFile("pdf", "Café menus");
const load = (text) => threadOf(new StateBackend()).run({ files: { [path]: text } });

test.each([
  ["a byte order mark", `\ufeff${plain}`],
  ["CRLF", plain.replaceAll("\n", "\r\n")],
  ["CR", plain.replaceAll("\n", "\r")],
  ["UTF-16", Buffer.from(`\ufeff${plain}`, "utf16le")],
  ["Windows-1252", Buffer.from(plain, "latin1")],
  ["stray blank lines", `\n \n${plain.replaceAll("\n", "\n\n")}`],
  ["trailing spaces", plain.replaceAll("\n", " \t\n")],
  ["no final newline", "---\nname: pdf\ndescription: Café menus\n---"],
  ["an indent throughout", plain.replace(/^/gm, "  ")],
  ["capital keys", "---\nName: pdf\nDescription: Café menus\n---\n"],
  ["no space after a colon", "---\nname:pdf\ndescription:Café menus\n---\n"],
  ["typographic quotes", skillFile("“pdf”", "Café menus")],
  ["colour codes", plain.replace(/description.*/, "\x1b[1;31m$&\x1b[0m")],
  ["a key twice", skillFile("pdf", "Old", "description: Café menus\n")],
  ["comments", "---\n# Note\nname: pdf # short\ndescription: Café menus # note\n---\n"],
  ["a block scalar", skillFile("pdf", "|\n  Café\n  menus")],
  ["a block scalar with tabs", skillFile("pdf", ">-\n\tCafé\n\tmenus")],
  ["a wrapped line", skillFile("pdf", "Café\nmenus")],
  ["a broken unknown field", skillFile("pdf", "Café menus", "argument-hint: [a] [b\n")],
])("a file with %s loads", async (_, content) => {
  const { skillsMetadata, warnings } = await threadOf(await diskWith({ [path]: content })).run();

  expect(skillsMetadata).toEqual([{ name: "pdf", description: "Café menus", path }]);
  expect(warnings).toEqual([]);
});

test.each([
  "Use when: the user asks",
  "Fixes issue #12, and C# too",
  '"Quoted" at the start',
  "[Beta] Reads PDFs",
  "[Beta]",
  "{name} templates",
  "*Bold* claims",
  "&more of it",
  "!important things",
  "@mentions and `code`",
  "- a dash",
  "It costs $& and $$",
  "1.10",
  "true",
])("the unquoted description %s is kept as typed", async (description) => {
  const { system } = await load(skillFile("pdf", description));

  expect(system).toContain(`\n- pdf: ${description} (${path})`);
});

test("any description that a YAML writer made comes through", async () => {
  const descriptions = fc.sample(fc.string({ minLength: 1 }), { seed: 4, numRuns: 300 }).filter((text) => text.trim());
  const files = descriptions.map((description, index) => [
    `/skills/s${1000 + index}/SKILL.md`,
    `---\n${stringify({ description })}---`,
  ]);

  const { skillsMetadata } = await threadOf(new StateBackend()).run({ files: Object.fromEntries(files) });

  expect(skillsMetadata.map(({ description }) => description)).toEqual(
    descriptions.map((text) => text.trim().replace(/ +/g, " ")),
  );
});

test("the optional fields are read, also beside a broken one", async () => {
  const more =
    "license: MIT\ncompatibility: Node 20\nallowed-tools: Bash(git add:*), Read\nmetadata:\n  version: 1.0\n";

  expect((await load(skillFile("pdf", "Use when: asked", more))).skillsMetadata).toMatchObject([
    {
      license: "MIT",
      compatibility: "Node 20",
      allowedTools: ["Bash(git add:*)", "Read"],
      metadata: { version: "1.0" },
    },
  ]);
});

test.each([
  ["a bad name", skillFile("PDF Tools"), ["PDF Tools"], "lower-case"],
  ["another folder's name", skillFile("csv"), ["csv"], "not its folder's"],
  ["no name", "---\ndescription: PDFs\n---", ["pdf"], "has no name"],
  ["a long description", skillFile("pdf", "word ".repeat(300)), ["pdf"], "cut to 1024"],
  ["no description", "---\nname: pdf\n---", [], "no description"],
  ["an empty block as its description", skillFile("pdf", ">"), [], "no description"],
  ["no frontmatter", "# PDF", [], "frontmatter"],
  ["no closing line", "---\nname: pdf\ndescription: PDFs\n", [], "frontmatter"],
  ["binary content", "%PDF-1.7", [], "not a text file"],
])("a file with %s warns", async (_, text, names, hint) => {
  const result = await load(text);

  expect(result).toMatchObject({ names, warnings: [expect.stringMatching(new RegExp(`^${path} .*${hint}`))] });
  expect(result.system.length).toBeLessThan(1300);
});

test("a value that holds itself does no harm", async () => {
  expect((await load(skillFile("pdf", "PDFs", "metadata: &a\n  self: *a\n"))).names).toEqual(["pdf"]);
});
