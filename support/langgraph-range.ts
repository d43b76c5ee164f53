// Runs core's tests on the oldest and on the newest LangGraph that core's range allows, in a clone of HEAD.
// Beside the oldest LangGraph, our packages get the oldest zod that they allow.
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { glob } from "tinyglobby";
import { parse, stringify } from "yaml";
import { REPO, run } from "./pack.js";

const NAME = "@langchain/langgraph";

const { peerDependencies } = JSON.parse(await readFile(join(REPO, "packages/core/package.json"), "utf8"));
const allowed: string | string[] = JSON.parse(
  await run(REPO, "npm", "view", `${NAME}@${peerDependencies[NAME]}`, "version", "--json"),
);
const versions = [allowed].flat().toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
const oldestZod: string = peerDependencies.zod.replace("^", "");

/** LangChain keeps its own newer copy, as it would in a user's project. */
async function pinZod(clone: string): Promise<void> {
  for (const path of await glob(["package.json", "packages/*/package.json"], { cwd: clone, absolute: true })) {
    const manifest = JSON.parse(await readFile(path, "utf8"));
    const devDependencies = { ...manifest.devDependencies, zod: oldestZod };
    await writeFile(path, JSON.stringify({ ...manifest, devDependencies }));
  }
}

for (const version of new Set([versions[0], versions.at(-1)])) {
  const clone = await mkdtemp(join(tmpdir(), "deep-langgraph-"));
  try {
    await run(REPO, "git", "clone", "--quiet", REPO, clone);
    const settingsPath = join(clone, "pnpm-workspace.yaml");
    const settings = parse(await readFile(settingsPath, "utf8"));
    await writeFile(settingsPath, stringify({ ...settings, overrides: { ...settings.overrides, [NAME]: version } }));
    if (version === versions[0]) await pinZod(clone);
    // The tests run on the sources, so they need no build.
    await run(clone, join(REPO, "node_modules/.bin/pnpm"), "install", "--no-frozen-lockfile", "--ignore-scripts");
    const installed = await run(
      join(clone, "packages/core"),
      process.execPath,
      "-p",
      `require("${NAME}/package.json").version`,
    );
    if (installed.trim() !== version) throw new Error(`${NAME} ${installed.trim()} was installed, and not ${version}.`);

    const zod = await run(join(clone, "packages/core"), process.execPath, "-p", 'require("zod/package.json").version');
    if (version === versions[0] && zod.trim() !== oldestZod) throw new Error(`zod ${zod.trim()} was installed.`);

    console.log(`${NAME} ${version}, zod ${zod.trim()}`);
    console.log(await run(clone, join(clone, "node_modules/.bin/vitest"), "run", "packages/core"));
  } finally {
    await rm(clone, { recursive: true });
  }
}
