// Runs core's tests on the oldest and on the newest LangGraph that core's range allows, in a clone of HEAD.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { REPO, run } from "./pack.js";

const NAME = "@langchain/langgraph";

const { peerDependencies } = JSON.parse(await readFile(join(REPO, "packages/core/package.json"), "utf8"));
const allowed: string | string[] = JSON.parse(
  await run(REPO, "npm", "view", `${NAME}@${peerDependencies[NAME]}`, "version", "--json"),
);
const versions = [allowed].flat().toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));

for (const version of new Set([versions[0], versions.at(-1)])) {
  const clone = await mkdtemp(join(tmpdir(), "deep-langgraph-"));
  try {
    await run(REPO, "git", "clone", "--quiet", REPO, clone);
    const settingsPath = join(clone, "pnpm-workspace.yaml");
    const settings = parse(await readFile(settingsPath, "utf8"));
    await writeFile(settingsPath, stringify({ ...settings, overrides: { ...settings.overrides, [NAME]: version } }));
    await run(clone, join(REPO, "node_modules/.bin/pnpm"), "install", "--no-frozen-lockfile");
    const installed = await run(
      join(clone, "packages/core"),
      process.execPath,
      "-p",
      `require("${NAME}/package.json").version`,
    );
    if (installed.trim() !== version) throw new Error(`${NAME} ${installed.trim()} was installed, and not ${version}.`);

    console.log(`${NAME} ${version}`);
    console.log(await run(clone, join(clone, "node_modules/.bin/vitest"), "run", "packages/core"));
  } finally {
    await rm(clone, { recursive: true });
  }
}
