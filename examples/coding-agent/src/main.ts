import { serveAcp } from "@deep/acp";
import { errorMessage } from "@deep/core";
import { chat } from "./chat.js";
import { type Flags, readFlags, USAGE } from "./flags.js";
import { modelsFrom } from "./models.js";
import { printReport, runOnce } from "./one-shot.js";
import { openProject } from "./open-project.js";
import { Screen } from "./screen.js";
import { tour } from "./tour/tour.js";

/** Gives the exit code. */
async function main(): Promise<number> {
  const flags = readFlags();
  if (flags.help) return usage(0);
  if (flags.acp) return serveEditor(flags);
  if (flags.prompt !== undefined) return printReport(await runOnce(flags.prompt, flags), flags);
  if (flags.dir !== undefined) return (await chat(flags)) ? 0 : 1;
  if (flags.resume || flags.mcp || flags.allow) return usage(1);
  return (await tour(modelsFrom(process.env), new Screen(process.stdout))) ? 0 : 1;
}

function usage(exitCode: number): number {
  console.log(USAGE);
  return exitCode;
}

/** With no callbacks the agent pauses on interrupts, which the editor puts to the person. */
async function serveEditor(flags: Flags): Promise<number> {
  if (flags.dir !== undefined) console.error("--dir is not used with --acp: the editor names each session's folder.");
  await serveAcp({
    async agent({ cwd, mcpTools, onClose }) {
      const approve = flags.yes ? () => true : undefined;
      const coder = await openProject({ ...flags, dir: cwd }, { tools: mcpTools, approve });
      onClose(() => coder.close());
      return coder.agent;
    },
  });
  return 0;
}

// Once the terminal has closed, or a reader such as `head` has had enough, the run must still end in good order.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
    process.emit("SIGHUP", "SIGHUP");
  });
}

try {
  process.exitCode = await main();
} catch (error) {
  // The flags themselves may be what is wrong.
  process.exitCode = printReport(
    { status: "failed", error: errorMessage(error) },
    { json: process.argv.includes("--json") },
  );
}
