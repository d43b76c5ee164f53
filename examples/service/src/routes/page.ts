import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Hono } from "hono";
import { etag } from "hono/etag";

const PAGE = new URL("../../page/", import.meta.url);

/** The page is built once, when it is first asked for. It holds nothing of any user, and needs no token. */
export function pageRoutes(): Hono {
  let building: Promise<Map<string, string>> | undefined;
  const app = new Hono().get("/", async (context) => context.html(await readFile(new URL("index.html", PAGE), "utf8")));

  for (const [extension, type] of Object.entries({ ".js": "text/javascript", ".css": "text/css" })) {
    app.get(`/page${extension}`, etag(), async (context) => {
      const built = await (building ??= buildPage());
      const headers = { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" };
      return context.body(built.get(extension) ?? "", 200, headers);
    });
  }
  return app;
}

/** The script and the styles, by their extensions. */
async function buildPage(): Promise<Map<string, string>> {
  const { outputFiles } = await build({
    entryPoints: ["main.tsx", "styles/index.css"].map((path) => fileURLToPath(new URL(path, PAGE))),
    bundle: true,
    minify: true,
    format: "esm",
    outdir: "page",
    write: false,
  });
  return new Map(outputFiles.map(({ path, text }) => [extname(path), text]));
}
