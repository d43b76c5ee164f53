import { readFile, writeFile } from "node:fs/promises";
import { cpus, totalmem } from "node:os";

const PAGE = new URL("../../docs/eval.md", import.meta.url);

/** A Markdown table, padded as the formatter would pad it. */
export function table(header: string[], rows: (string | number)[][]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => cell.toLocaleString("en")));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  const [first = "", ...rest] = cells.map(line);
  return [first, line(widths.map((width) => "-".repeat(width))), ...rest].join("\n");
}

/** When, on what and by which command the figures were measured. It shows only the named `variables`, so no key. */
export function provenance(run: { script: string; variables: string[]; server: string | undefined }): string {
  const settings = run.variables.flatMap((name) => (process.env[name] ? `${name}=${quoted(process.env[name])}` : []));
  const command = [
    ...settings,
    "npm run",
    run.script,
    ...(process.argv.length > 2 ? ["--"] : []),
    ...process.argv.slice(2).map(quoted),
  ].join(" ");
  const hardware = `${cpus().length} cores (${cpus()[0]?.model.trim()}) with ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const date = new Date().toISOString().slice(0, 10);
  const server = run.server ? ` The model's server was ${run.server}.` : "";
  return `Measured on ${date}, on ${hardware}.${server}\n\n\`\`\`sh\n${command}\n\`\`\``;
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->` in docs/eval.md. */
export async function publish(name: string, text: string): Promise<void> {
  const section = new RegExp(`(?<=<!-- ${name} -->)[^]*(?=<!-- /${name} -->)`);
  const page = await readFile(PAGE, "utf8");
  if (!section.test(page)) throw new Error(`docs/eval.md has no section <!-- ${name} -->. Put its two marks back.`);
  await writeFile(
    PAGE,
    page.replace(section, () => `\n\n${text}\n\n`),
  );
}

function quoted(word: string): string {
  return /^[\w:/.,=-]+$/.test(word) ? word : JSON.stringify(word);
}
