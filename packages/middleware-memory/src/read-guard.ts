import type { BackendOption, Runtime } from "@deep/core";
import { clip } from "@deep/core/kit";

const FILE_TOOLS = new Set(["read_file", "write_file", "edit_file"]);
const MAX_REASON_LENGTH = 300;

/**
 * Why the model may not read a file, or `undefined` if it may. The program chose its `sources`, but a model that can
 * edit a memory could name any file in it. So `read_file` is asked for a line, which passes permissions and all guards.
 */
export async function refusalOf(path: string, runtime: Runtime): Promise<string | undefined> {
  const result = await runtime.callTool("read_file", { file_path: path, limit: 1 });
  return result.status === "error" ? `read_file refuses it: ${clip(result.text, MAX_REASON_LENGTH)}` : undefined;
}

/** Whether the agent may have file tools that reach `path` of the memory's backend, and so may have rules about it. */
export async function isGuarded(path: string, runtime: Runtime, own: BackendOption | undefined): Promise<boolean> {
  const { agent, signal } = runtime;
  // LangChain's agent does not tell which tools it has.
  if (agent.loop === "langchain") return true;
  if (!agent.tools.some(({ name }) => FILE_TOOLS.has(String(name)))) return false;
  if (!own || !agent.backend || own === agent.backend) return true;
  // Two backends may be on one folder. If that cannot be ruled out, the rules apply.
  return (await runtime.backend?.stat(path, { signal }).catch(() => true)) !== undefined;
}
