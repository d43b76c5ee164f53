import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, fix, project, SLOW } from "./program.js";

const task = (subagent_type: string, description: string, resume?: string) => ({
  calls: [{ name: "task", args: { subagent_type, description, resume } }],
});

/** What the reviewer is shown of a fix and a new file, which the writer made. */
async function reviewedIn(prepare: (dir: string) => void): Promise<string> {
  const notes = { name: "write_file", args: { file_path: "/notes.md", content: "New." } };
  const { dir, run, server } = await project([
    task("writer", "Fix it."),
    { calls: [fix, notes] },
    "Fixed.",
    task("reviewer", "Review it."),
    { calls: [{ name: "diff", args: {} }] },
    "No findings.",
    "Done.",
  ]);
  prepare(dir);
  expect((await run("--yes").finish("Go\n")).output).toContain("reviewer │ > diff\n");
  return server.requests[5].messages.at(-1).content;
}

test("the reviewer gets git's diff, and the names of new files", SLOW, async () => {
  const shown = await reviewedIn((cwd) => {
    const git = (...args) => execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b.test", ...args], { cwd });
    git("init", "--quiet");
    git("add", ".");
    git("commit", "--quiet", "--no-gpg-sign", "--message", "Start");
  });

  expect(shown).toMatch(/- {2}return sum - discountPercent;\n\+ {2}return Math\.round[^]*whole:\nnotes\.md$/);
});

test("outside a git repository, the reviewer gets the files that were changed", SLOW, async () => {
  expect(await reviewedIn(() => {})).toMatch(/:\n\/notes\.md\n\/src\/cart\.js\n\nGit gave no diff.*not a git repo/);
});

test("a fork knows the conversation, needs the same approvals, and is resumed in a later process", SLOW, async () => {
  const replies = [task("fork", "Look into it."), { calls: [execute("touch made")] }, "It is in total().", "Found."];
  const { dir, run, server, sent } = await project(() => replies.shift());

  const first = await run().finish("The number is 42\n");

  expect(JSON.stringify(server.requests[1].messages)).toMatch(/The number is 42[^]*Look into it\./);
  expect(first.output).toMatch(/fork │ > execute touch made[^]*no terminal/);
  expect(existsSync(join(dir, "made"))).toBe(false);

  const [, id] = /task id: (.+?)]/.exec(JSON.stringify(sent("tool")));
  replies.push(task("fork", "Which line?", id), "Line 4.", "Done.");
  const second = await run("--resume").finish("Ask it again\n");

  expect(second.output).toMatch(/> fork, resumed: Which line\?\n {2}fork │ Line 4\.\nDone\./);
  expect(JSON.stringify(server.requests[5].messages)).toMatch(/It is in total\(\)\.[^]*Which line\?/);
});
