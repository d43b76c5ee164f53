import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const REPO = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program as a user would from a terminal, and gives what it printed. A failure carries both of its outputs. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  // npm and the test runner pass their own settings down, which would point a nested npm back at this repository.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_PATH|TSX_)/.test(name)),
  );
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (cause) {
    throw new Error(`${command} ${args.join(" ")} failed:\n${Reflect.get(Object(cause), "stdout")}${String(cause)}`, {
      cause,
    });
  }
}

export const PACKAGES = await readdir(join(REPO, "packages"));

/** Packs built packages into `directory`, and gives the tarballs by folder name. */
export async function packAll(directory: string, names = PACKAGES): Promise<Map<string, string>> {
  // In the workspace, npm reads every installed dependency again for each package, which takes twenty times as long.
  const copy = await mkdtemp(join(directory, "packages-"));
  const folders = names.map((name) => join(copy, name));
  // The manual's test writes snippets beside each README for a moment, and npm would pack those too.
  const filter = (path: string): boolean => !/(\/node_modules|\.snippet\.ts)$/.test(path);
  for (const name of names) await cp(join(REPO, "packages", name), join(copy, name), { recursive: true, filter });
  const flags = ["--json", "--ignore-scripts", "--pack-destination", directory];
  const packed: { name: string; filename: string }[] = JSON.parse(
    await run(directory, "npm", "pack", ...folders, ...flags),
  );
  await rm(copy, { recursive: true });
  return new Map(packed.map(({ name, filename }) => [name.replace("@deep/", ""), join(directory, filename)]));
}

/** A package of ours with those of ours that it needs, by folder name. */
export async function withPeers(name: string): Promise<string[]> {
  const { peerDependencies } = JSON.parse(await readFile(join(REPO, "packages", name, "package.json"), "utf8"));
  const peers = Object.keys(peerDependencies).flatMap((peer) => (peer.startsWith("@deep/") ? [peer.slice(6)] : []));
  return [...new Set([name, ...(await Promise.all(peers.map(withPeers))).flat()])];
}

/** Makes an empty project, and installs into it. */
export async function installInto(directory: string, specs: (string | undefined)[]): Promise<string> {
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, "package.json"), '{ "private": true, "type": "module" }');
  await run(directory, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...specs.map(String));
  return directory;
}
