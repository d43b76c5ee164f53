import type { CommandResult } from "@deep/core";
import { BoundedOutput } from "./bounded-output.js";
import { type Launch, ProcessGroup } from "./process-group.js";

export interface RunOptions {
  maxOutputBytes: number;
  signal: AbortSignal;
  onOutput: ((text: string) => void) | undefined;
}

/** Runs a command to its end. An abort, or a throw of `onOutput`, kills it and rejects. */
export async function runProcess(launch: Launch, options: RunOptions): Promise<CommandResult> {
  const listenerFailure = new AbortController();
  const signal = AbortSignal.any([options.signal, listenerFailure.signal]);
  signal.throwIfAborted();

  const output = new BoundedOutput(options.maxOutputBytes);
  const group = new ProcessGroup(launch, (chunk) => {
    const text = output.add(chunk);
    try {
      if (text) options.onOutput?.(text);
    } catch (error) {
      listenerFailure.abort(error);
    }
  });
  const kill = (): void => group.kill();
  signal.addEventListener("abort", kill);
  const ending = await group.ended.finally(() => signal.removeEventListener("abort", kill));
  signal.throwIfAborted();
  return { ...output.finish(), ...ending };
}
