import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { defineTool, errorMessage } from "@deep/core";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { z } from "zod";

const GIT_LIMITS = { timeout: 60_000, maxBuffer: 10_000_000 };

/** Shows the reviewer what there is to review, although it can run no command. `changedIn` lists a thread's own changes. */
export function createDiffTool(
  projectDir: string,
  changedIn: (threadId: string | undefined) => Promise<string[]>,
): StructuredToolInterface {
  return defineTool({
    name: "diff",
    description:
      "Lists the files that were changed in this conversation, and shows all that differs from the last commit.",
    schema: z.object({}),
    access: () => ({ reads: ["/"] }),
    async run(_, { threadId, signal }) {
      const changed = (await changedIn(threadId)).join("\n");
      const uncommitted = await uncommittedChanges(projectDir, signal).catch(
        (error: unknown) => `Git gave no diff, so read those files. ${errorMessage(error).split("\n", 2).at(-1)}`,
      );
      return `${section("Changed in this conversation", changed)}\n\n${uncommitted}`;
    },
  });
}

async function uncommittedChanges(cwd: string, signal: AbortSignal | undefined): Promise<string> {
  const git = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)("git", ["-c", "core.quotePath=false", ...args], { cwd, signal, ...GIT_LIMITS })).stdout;
  const untracked = await git("ls-files", "--others", "--exclude-standard");
  const diff = await git("diff", "--relative", "--no-color", "--no-ext-diff", "--no-textconv", "HEAD", "--");
  return `${section("Differences from the last commit", diff)}\n\n${section("Not in git, so read them whole", untracked)}`;
}

function section(title: string, body: string): string {
  return `${title}:\n${body.trimEnd() || "(none)"}`;
}
