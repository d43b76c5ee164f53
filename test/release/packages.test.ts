import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { afterAll, describe, expect, inject, test } from "vitest";
import { REPO, run } from "../../support/pack.js";

const names = readdirSync(join(REPO, "packages"));
const scratch = mkdtempSync(join(tmpdir(), "deep-packages-"));
const bin = (name) => join(REPO, "node_modules/.bin", name);

const tarballs = new Map(inject("tarballs"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Each package's main entry, and core's kit. */
const entries = [
  ...names.map((name) => ({ name, folder: join(REPO, "packages", name), entry: "dist/index.d.ts" })),
  { name: "core-kit", folder: join(REPO, "packages/core"), entry: "dist/kit/index.d.ts" },
];

function configOf({ name, folder, entry }) {
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, entry),
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: "nodenext", target: "es2023", skipLibCheck: true, types: ["node"] },
          files: [entry],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: scratch,
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
    },
  });
}

const compile = (group) =>
  CompilerState.create(configOf(group[0]), {
    additionalEntryPoints: group.map(({ folder, entry }) => join(folder, entry)),
  });

// Entries share a program, as reading LangChain's types is slow. Core has its own, since the others add to its events.
const isCore = ({ folder }) => folder === join(REPO, "packages/core");
const [coreProgram, othersProgram] = [entries.filter(isCore), entries.filter((entry) => !isCore(entry))].map(compile);

/** Every type that a user can reach through the entry, as one text. */
function publicTypes(entry) {
  const compilerState = isCore(entry) ? coreProgram : othersProgram;
  Extractor.invoke(configOf(entry), {
    compilerState,
    localBuild: true,
    messageCallback: (message) => (message.handled = true),
  });
  const report = readFileSync(join(scratch, `${entry.name}.api.md`), "utf8");
  return `${/```ts\n([^]*)```/
    .exec(report)![1]
    .replace(/^\s*\/\/.*\n/gm, "")
    .trim()}\n`;
}

/** The packages are ES modules only, so these two ways to resolve them are not promised. */
const UNSUPPORTED_RESOLUTIONS = new Set(["node10", "node16-cjs"]);

describe.each([...tarballs])("@deep/%s", (_, tarball) => {
  test("passes publint", async () => {
    await expect(run(scratch, bin("publint"), "run", "--strict", tarball)).resolves.toBeTypeOf("string");
  });

  test("has the licence", async () => {
    expect(await run(scratch, "tar", "-xOf", tarball, "package/LICENSE")).toBe(
      readFileSync(join(REPO, "LICENSE"), "utf8"),
    );
  });

  test("has types that resolve as its code does", async () => {
    const result = await checkPackage(createPackageFromTarballData(new Uint8Array(readFileSync(tarball))));

    const problems = result.types ? result.problems : [{ kind: "NoTypes" }];
    expect(problems.filter((problem) => !UNSUPPORTED_RESOLUTIONS.has(problem["resolutionKind"]))).toEqual([]);
  });
});

test.each(entries)("$name has the public types of its snapshot", async (entry) => {
  await expect(publicTypes(entry)).toMatchFileSnapshot(`public-types/${entry.name}.txt`);
});

test("changesets gives every package the same next version, and no major one", async () => {
  const copy = join(scratch, "repo");
  await run(scratch, "git", "clone", "--quiet", REPO, copy);
  cpSync(join(REPO, ".changeset/config.json"), join(copy, ".changeset/config.json"));
  symlinkSync(join(REPO, "node_modules"), join(copy, "node_modules"));
  writeFileSync(join(copy, ".changeset/trial.md"), '---\n"@deep/core": minor\n---\n\nA trial.\n');
  const versionOf = (root, name) =>
    JSON.parse(readFileSync(join(root, "packages", name, "package.json"), "utf8")).version;

  await run(copy, bin("changeset"), "version");

  const [major, minor] = versionOf(REPO, "core").split(".").map(Number);
  expect(new Set(names.map((name) => versionOf(copy, name)))).toEqual(new Set([`${major}.${minor + 1}.0`]));
});
