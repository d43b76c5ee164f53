import { type Backend, normalizePath, type Runtime } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { Overwrite, StateSchema } from "@langchain/langgraph";

/**
 * deepagents saves a file under the path that the model gave, so a thread of its may hold "report.md", which no tool here
 * would find. This moves each such file to its absolute path, unless another file has that.
 */
export function moveRelativeKeys(runtime: Runtime, { stateSchema }: Backend): void {
  // Otherwise, `files` is the program's own key.
  if (!StateSchema.isInstance(stateSchema) || !("files" in stateSchema.fields)) return;
  const saved = fieldsOf(runtime.readState("files"));
  const moves = Object.keys(saved)
    .filter((key) => !key.startsWith("/"))
    .flatMap((key) => {
      const path = absolutePathOf(key);
      return path === undefined || path in saved ? [] : [{ key, path }];
    });
  if (moves.length === 0) return;

  const files = { ...saved };
  for (const { key, path } of moves) {
    if (path in files) continue;
    files[path] = files[key];
    delete files[key];
  }
  // An update's paths are made absolute, so it could not remove the old keys.
  runtime.updateState({ files: new Overwrite(files) });
}

function absolutePathOf(key: string): string | undefined {
  try {
    return normalizePath(key);
  } catch {
    return undefined;
  }
}
