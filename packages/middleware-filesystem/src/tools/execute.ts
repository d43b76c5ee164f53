import { DeepError, type DefinedTool } from "@deep/core";
import { sliceWhole } from "@deep/core/kit";
import { z } from "zod";
import * as prompt from "../prompt.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** The next piece of what a running command has printed. */
    command_output: { toolCallId: string; text: string };
  }
}

const MAX_TIMEOUT_SECONDS = 3600;
/** Events queue up for a slow listener, so a command that prints without end must not send them without end. */
const MAX_STREAMED_LENGTH = 1_000_000;

const schema = z.object({
  command: z.string().min(1),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional().describe(prompt.ARGUMENTS.timeout),
});

export function createExecuteTool(settings: ToolSettings): DefinedTool<"execute", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "execute",
    schema,
    access: () => ({ writes: ["/"] }),
    async run({ command, timeout }, { backend, runtime, permissions, callOptions }, toolCallId) {
      if (!backend.execute) throw new DeepError("no_shell", prompt.NO_SHELL);
      permissions.assertHoldAgainstShell(backend);

      let room = MAX_STREAMED_LENGTH;
      const onOutput = (output: string): void => {
        if (room < 0) return;
        const text = output.length > room ? sliceWhole(output, 0, room) + prompt.STREAM_CUT : output;
        room -= output.length;
        runtime.emit({ type: "command_output", toolCallId, text });
      };
      const timeoutMs = timeout === undefined ? undefined : Math.ceil(timeout * 1000);
      const result = await backend.execute(command, { ...callOptions, timeoutMs, onOutput });
      const ending = result.timedOut ? prompt.TIMED_OUT : prompt.exited(result.exitCode);
      return [result.output.trimEnd(), result.truncated && prompt.OUTPUT_CUT, ending].filter(Boolean).join("\n");
    },
  });
}
