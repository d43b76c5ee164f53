import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packAll, REPO, run } from "../../support/pack.js";

const names = readdirSync(join(REPO, "packages"));
const scratch = mkdtempSync(join(tmpdir(), "deep-packages-"));
const bin = (name) => join(REPO, "node_modules/.bin", name);

let tarballs;
beforeAll(async () => {
  tarballs = await packAll(scratch);
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** Every type that a user of the package can reach, as one text. */
function publicTypes(name, folder = join(REPO, "packages", name), entry = "dist/index.d.ts") {
  const config = ExtractorConfig.prepare({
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
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
  const report = readFileSync(join(scratch, `${name}.api.md`), "utf8");
  return `${/```ts\n([^]*)```/
    .exec(report)![1]
    .replace(/^\s*\/\/.*\n/gm, "")
    .trim()}\n`;
}

describe.each(names)("@deep/%s", (name) => {
  test("passes publint and attw", async () => {
    const checks = [
      ["publint", "run", "--strict"],
      ["attw", "--profile", "esm-only"],
    ];

    await expect(
      Promise.all(checks.map(([tool, ...flags]) => run(scratch, bin(tool), ...flags, tarballs.get(name)))),
    ).resolves.toHaveLength(2);
  });

  test("has the public types of its snapshot", async () => {
    await expect(publicTypes(name)).toMatchFileSnapshot(`public-types/${name}.txt`);
  });
});

test("@deep/core/kit has the public types of its snapshot", async () => {
  const types = publicTypes("core-kit", join(REPO, "packages/core"), "dist/kit/index.d.ts");

  await expect(types).toMatchFileSnapshot("public-types/core-kit.txt");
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
