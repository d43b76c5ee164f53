import { DeepError, type DefinedTool, errorMessage, isControlFlow, isWithin, normalizePath } from "@deep/core";
import { clipMiddle, sliceWhole } from "@deep/core/kit";
import { z } from "zod";
import { plainOutput } from "../commands/plain-output.js";
import { isProcessOffered } from "../commands/process-offer.js";
import * as prompt from "../commands/prompt.js";
import { warnIfRootShifts } from "../commands/shifting-root.js";
import { earlierStart, startJob } from "../commands/start-job.js";
import { saveIfStopped, stoppedOutput } from "../commands/stopped-output.js";
import { findLookAlike } from "../look-alikes.js";
import { onlyLookAlike } from "../prompt.js";
import type { Workspace } from "../workspace.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** The next piece of what a running command has printed. */
    command_output: { toolCallId: string; text: string };
  }
}

const MAX_TIMEOUT_SECONDS = 3600;
const DEFAULT_JOB_SECONDS = 3600;
const MAX_JOB_SECONDS = 86_400;
/** Events queue up for a slow listener, so a command that prints without end must not send them without end. */
const MAX_STREAMED_LENGTH = 1_000_000;
/** The result of a stopped command is not saved to a file, so it has to be short. */
const MAX_STOPPED_LENGTH = 16_000;
/** Our backends stream only the start of a long output. */
const SURELY_STREAMED_LENGTH = 100_000;

const schema = z.object({
  command: z.string().min(1),
  cwd: z.string().min(1).optional().describe(prompt.ARGUMENTS.cwd),
  timeout: z.number().positive().max(MAX_JOB_SECONDS).optional().describe(prompt.ARGUMENTS.timeout),
  background: z.boolean().optional().describe(prompt.ARGUMENTS.background),
});

interface Command {
  /** As the model wrote it. */
  command: string;
  /** As the backend gets it. */
  script: string;
  timeoutMs: number | undefined;
  /** Whether the model can use background jobs. */
  hasJobs: boolean;
}

export function createExecuteTool(settings: ToolSettings): DefinedTool<"execute", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "execute",
    schema,
    access: () => ({ writes: ["/"] }),
    async run({ command, cwd, timeout, background }, workspace, toolCallId) {
      const { backend, permissions, runtime } = workspace;
      const earlier = background ? await earlierStart(runtime) : undefined;
      if (earlier?.isLost) throw new DeepError("no_job", earlier.text);
      if (earlier) return earlier.text;
      if (!backend.execute) throw new DeepError("no_shell", prompt.NO_SHELL);
      permissions.assertHoldAgainstShell(backend);
      if (!background && timeout !== undefined && timeout > MAX_TIMEOUT_SECONDS) {
        throw new DeepError("bad_command", prompt.tooLongForForeground(MAX_TIMEOUT_SECONDS));
      }
      const script = cwd === undefined ? command : (await changeDirectory(cwd, workspace)) + command;
      const timeoutMs = timeout === undefined ? undefined : Math.ceil(timeout * 1000);
      // A job that the model could neither read nor kill is of no use to it.
      const hasJobs = settings.hasProcessTool && backend.spawn !== undefined && isProcessOffered(runtime);
      const spec = { command, script, timeoutMs, hasJobs };
      if (background) warnIfRootShifts(workspace, settings.backend);
      return background ? runInBackground(spec, workspace) : runToEnd(spec, workspace, toolCallId);
    },
    onAbandoned: async ({ background }, runtime) =>
      background ? (await earlierStart(runtime))?.text : stoppedOutput(runtime),
  });
}

/** Done in the shell, since a backend that did not know an option for it would run the command in the wrong place. */
async function changeDirectory(cwd: string, workspace: Workspace): Promise<string> {
  const { backend, callOptions } = workspace;
  const { path } = await workspace.open(cwd);
  const start = (await backend.workingDirectory?.(callOptions)) ?? "/";
  // Commands start there, and a backend that checks them should see this one as it was written.
  if (path === start) return "";
  if (backend.shell?.unreachable?.some((mount) => isWithin(path, normalizePath(mount)))) {
    throw new DeepError("bad_command", prompt.unreachableCwd(path));
  }
  const entry = await backend.stat(path, callOptions);
  if (entry?.type !== "directory") {
    const lookAlike = await findLookAlike(workspace, path);
    const isThere = lookAlike && (await backend.stat(lookAlike, callOptions))?.type === "directory";
    throw new DeepError(
      "bad_command",
      prompt.linesOf(prompt.noSuchCwd(path), isThere && onlyLookAlike(path, lookAlike)),
    );
  }
  // A note after `rm -r *` had run in the project's tmp/ would come too late.
  if (workspace.shellNote()) throw new DeepError("bad_command", prompt.ambiguousCwd(path));
  // A backend whose commands start below its root shows paths as they do.
  return `cd '${start === "/" ? "." : ""}${path.replaceAll("'", "'\\''")}' || exit; `;
}

async function runInBackground(spec: Command, workspace: Workspace): Promise<string> {
  const { command, script, timeoutMs = DEFAULT_JOB_SECONDS * 1000 } = spec;
  const { backend, runtime, callOptions } = workspace;
  const spawn = backend.spawn?.bind(backend, script, { ...callOptions, timeoutMs });
  if (!spawn || !spec.hasJobs) throw new DeepError("no_shell", prompt.NO_JOBS);
  return startJob(runtime, { command, timeoutMs, spawn });
}

async function runToEnd(
  { script, timeoutMs, hasJobs }: Command,
  workspace: Workspace,
  toolCallId: string,
): Promise<string> {
  const { backend, runtime, callOptions } = workspace;
  let printed = "";
  const onOutput = (output: string): void => {
    const room = MAX_STREAMED_LENGTH - printed.length;
    if (room < 0) return;
    const text = output.length > room ? sliceWhole(output, 0, room) + prompt.STREAM_CUT : output;
    printed += text;
    runtime.emit({ type: "command_output", toolCallId, text });
  };

  return saveIfStopped(
    runtime,
    () => describeUnfinished(printed),
    async () => {
      try {
        const result = await backend.execute?.(script, { ...callOptions, timeoutMs, onOutput });
        if (!result) throw new DeepError("no_shell", prompt.NO_SHELL);
        const ending = prompt.ended(result, hasJobs ? prompt.ADVICE.withJobs : prompt.ADVICE.withoutJobs);
        return prompt.linesOf(plainOutput(result.output), result.truncated && prompt.OUTPUT_CUT, ending);
      } catch (cause) {
        if (isControlFlow(cause, runtime.signal) || printed === "") throw cause;
        throw new Error(prompt.linesOf(describeUnfinished(printed), errorMessage(cause)), { cause });
      }
    },
  );
}

function describeUnfinished(printed: string): string {
  const output = clipMiddle(plainOutput(printed), MAX_STOPPED_LENGTH, `\n${prompt.OUTPUT_CUT}\n`);
  if (output === "") return "";
  return prompt.linesOf(output, prompt.STOPPED, printed.length > SURELY_STREAMED_LENGTH && prompt.LATER_OUTPUT_CUT);
}
