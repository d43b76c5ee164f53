import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { REPO } from "./pack.js";

const FOLDER = join(REPO, "node_modules/.cache/deep-bundles");

/** These find a binary beside their own files, so they must stay where they are. */
const NATIVE_PACKAGES = /^(libsql|@vscode\/ripgrep|chromadb|esbuild)$/;

/** The CommonJS packages in a bundle call `require` for Node's own modules. */
const DEFINE_REQUIRE = 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.filename);';

const bundles = new Map<string, Promise<string>>();

/**
 * Bundles a TypeScript program from source, once for each process, and gives the path of a file that Node can run.
 * That starts several times faster than `node --import tsx`, which loads LangChain's thousand files one by one.
 */
export function bundle(program: URL): Promise<string> {
  const bundled = bundles.get(program.href) ?? writeBundle(fileURLToPath(program));
  bundles.set(program.href, bundled);
  return bundled;
}

async function writeBundle(program: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [program],
    tsconfig: join(REPO, "tsconfig.json"),
    bundle: true,
    platform: "node",
    format: "esm",
    keepNames: true,
    banner: { js: DEFINE_REQUIRE },
    plugins: [keepLocations],
    write: false,
  });
  const path = join(FOLDER, `${relative(REPO, program)}.mjs`);
  await mkdir(dirname(path), { recursive: true });
  // Another test file may be starting the same program, and must not see half of it.
  const draft = `${path}.${crypto.randomUUID()}`;
  await writeFile(
    draft,
    outputFiles.map(({ contents }) => contents),
  );
  await rename(draft, path);
  return path;
}

/** Lets code that looks for files beside itself still find them. */
const keepLocations: Plugin = {
  name: "keep-locations",
  setup(bundler) {
    bundler.onResolve({ filter: NATIVE_PACKAGES }, async ({ path, kind, resolveDir, pluginData }) => {
      // `resolve` calls this hook again.
      if (pluginData) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      return { errors: found.errors, path: found.path, external: true };
    });
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return { loader: "ts", contents: source.replaceAll(/import\.meta\.url/g, JSON.stringify(pathToFileURL(path))) };
    });
  },
};
