// Installs packages of this clone into a project. Their tarballs stay in its `vendor/deep`, so `npm ci` works there too.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { PACKAGES, packAll, REPO, run, withPeers } from "./pack.js";

const USAGE = `npm run add-to -- FOLDER [PACKAGE…]

Installs the named packages, and those of ours that they need, into the project in FOLDER. It makes the project if there
is none. With no name it installs agent.

Packages: ${PACKAGES.join(", ")}`;

const NOT_A_MODULE = `The project's package.json lacks "type": "module". The manual's programs use await at the top level, so add that, or
name such a file .mts or .mjs.`;

async function main([folder, ...given]: string[]): Promise<void> {
  if (!folder || folder.startsWith("-")) throw new Error(USAGE);
  const names = given.length > 0 ? given.map((name) => name.replace(/^@deep\//, "")) : ["agent"];
  const unknown = names.find((name) => !PACKAGES.includes(name));
  if (unknown !== undefined) throw new Error(`There is no package "${unknown}".\n\n${USAGE}`);
  // npm runs a script in the clone's root, and says in INIT_CWD where the user was.
  const project = resolve(process.env.INIT_CWD ?? ".", folder);
  if (join(project, "/").startsWith(REPO))
    throw new Error(`${project} is in the clone. Name a folder outside it.\n\n${USAGE}`);
  if (["pnpm-lock.yaml", "yarn.lock", "bun.lock"].some((lockfile) => existsSync(join(project, lockfile)))) {
    throw new Error(
      `${project} does not use npm. Run \`npm pack --workspaces\` here, and add the tarballs with its own tool.`,
    );
  }

  const vendor = join(project, "vendor", "deep");
  await mkdir(vendor, { recursive: true });
  // The usual .gitignore for Node leaves tarballs out, and no other checkout could install without these.
  await writeFile(join(vendor, ".gitignore"), "!*.tgz\n");
  const manifest = join(project, "package.json");
  if (!existsSync(manifest))
    await writeFile(manifest, `${JSON.stringify({ private: true, type: "module" }, null, 2)}\n`);
  const text = new TextDecoder().decode(await readFile(manifest));
  const { type, dependencies, devDependencies, peerDependencies = {} } = JSON.parse(text);
  // What the project has is packed again, so that all its packages come from one commit.
  const listed = { ...dependencies, ...devDependencies, ...peerDependencies };
  const present = PACKAGES.filter((name) => `@deep/${name}` in listed);
  const wanted = await Promise.all([...present, ...names].map(withPeers));
  const tarballs = await packAll(vendor, [...new Set(wanted.flat())]);
  console.log(`Installing ${tarballs.size} packages of Deep into ${project}…`);
  console.log((await run(project, "npm", "install", "--no-audit", "--no-fund", ...tarballs.values())).trim());
  await restorePeers(project, peerDependencies, tarballs);
  if (type !== "module") console.log(NOT_A_MODULE);
}

/** npm writes a tarball's path over a peer's range, and the project's own users have no such file. */
async function restorePeers(
  project: string,
  ranges: Record<string, string>,
  tarballs: Map<string, string>,
): Promise<void> {
  const fields = [...tarballs].flatMap(([name, tarball]) => {
    const range = ranges[`@deep/${name}`];
    if (range === undefined) return [];
    return [
      `peerDependencies.@deep/${name}=${range}`,
      `devDependencies.@deep/${name}=file:vendor/deep/${basename(tarball)}`,
    ];
  });
  if (fields.length === 0) return;
  await run(project, "npm", "pkg", "set", ...fields);
  await run(project, "npm", "install", "--package-lock-only", "--no-audit");
}

await main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
