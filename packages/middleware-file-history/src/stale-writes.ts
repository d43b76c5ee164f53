import { backendFor, isControlFlow, type Runtime, type ToolCallRequest } from "@deep/core";
import { toBackendPath } from "@deep/core/kit";
import { unreadSinceUndo } from "./prompt.js";
import { backendsOf } from "./sources.js";
import { readOwn, topOf } from "./state.js";

type Request = Pick<ToolCallRequest, "toolCall" | "runtime">;

// `write_file` refuses a file that changed after the model saw it. But the model may know of a change that it never
// saw, as when it deleted the file or a subagent reported on it, and would then write over what the user got back.

/** Why a call may not run, if it would replace a restored file that the model has not read since. */
export async function refuseStaleWrite(request: Request): Promise<string | undefined> {
  const { toolCall, runtime } = request;
  const canRead = runtime.agent.tools.some(({ name }) => name === "read_file") && runtime.isOffered("read_file");
  const [path] = toolCall.name === "write_file" && canRead ? await unreadPathsIn(request) : [];
  return path && unreadSinceUndo(path);
}

/** A read that failed counts too, or a file that is gone or may not be read could never be written again. */
export async function noteRead(request: Request): Promise<void> {
  if (request.toolCall.name !== "read_file") return;
  for (const path of await unreadPathsIn(request)) request.runtime.updateState({ _unreadSinceUndo: { [path]: false } });
}

async function unreadPathsIn({ toolCall, runtime }: Request): Promise<string[]> {
  const { file_path: given } = toolCall.args;
  // A subagent starts with what the top agent has read. What code reads or writes is not the model's knowledge.
  const unread = { ...readOwn(topOf(runtime), "_unreadSinceUndo"), ...readOwn(runtime, "_unreadSinceUndo") };
  if (runtime.callerKey || typeof given !== "string" || !Object.values(unread).includes(true)) return [];
  return (await realPathsOf(given, runtime)).filter((path) => unread[path] === true);
}

async function realPathsOf(given: string, runtime: Runtime): Promise<string[]> {
  const { signal } = runtime;
  const paths: string[] = [];
  for (const option of backendsOf(runtime).values()) {
    try {
      const backend = backendFor(runtime, option);
      const path = await toBackendPath(backend, given, { signal });
      paths.push((await backend.realPath?.(path, { signal })) ?? path);
    } catch (error) {
      // The tool has its own words for a bad path.
      if (isControlFlow(error, signal)) throw error;
    }
  }
  return paths;
}
