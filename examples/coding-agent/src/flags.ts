import { parseArgs } from "node:util";

export const USAGE = `npm start                     mend a small sample project, with DEEP_MODEL or else a script
npm start -- --dir PATH       work with you on a project; needs DEEP_MODEL
  --resume                    go on with that project's latest thread
  --mcp FILE                  start the MCP servers that FILE lists
  --allow RULE                run commands that fit RULE unasked, such as "npm test *"; may be repeated
  --yes                       approve every change and command
  -p TEXT                     do one task and leave, with no questions; --dir is then optional
  --json                      with -p: print the outcome as JSON (use npm start --silent)
npm start --silent -- --acp   serve an editor, over the Agent Client Protocol`;

const flag = { type: "boolean", default: false } as const;
const text = { type: "string" } as const;
const options = {
  dir: text,
  mcp: text,
  allow: { ...text, multiple: true },
  prompt: { ...text, short: "p" },
  resume: flag,
  yes: flag,
  json: flag,
  acp: flag,
  help: { ...flag, short: "h" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof options }>>["values"];

export function readFlags(): Flags {
  const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length > 0)
    throw new Error(`"${positionals[0]}" belongs to no flag. Give a task as -p "TEXT", and a project as --dir PATH.`);
  if (flags.prompt?.trim() === "") throw new Error("-p needs the text of a task.");
  if (flags.json && flags.prompt === undefined) throw new Error("--json needs -p TEXT.");
  if (flags.acp && (flags.resume || flags.prompt !== undefined))
    throw new Error("--acp takes neither --resume nor -p: the editor picks the thread, and sends the messages.");
  return flags;
}
