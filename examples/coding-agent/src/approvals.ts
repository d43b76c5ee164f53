import { isWithin, normalizePath } from "@deep/core";
import { type ApprovalRule, type Ask, unlessAllowed } from "@deep/middleware-approval";
import { SCRATCH } from "./prompt.js";

/**
 * Commands that change nothing and show no file from outside the project. Few may take any arguments: `git diff *` would
 * allow `--output=FILE`, `find *` would allow `-delete`, and `cat *` would send your keys to the model.
 */
const READ_ONLY_COMMANDS = [
  "pwd",
  "ls *",
  "git status *",
  "git diff",
  "git diff --stat",
  "git diff --name-only",
  "git diff --staged",
  "git diff --cached",
  "git diff HEAD",
  "git show",
  "git show --stat",
  "git log",
  "git log --oneline",
  "git log --oneline -5",
  "git log --oneline -10",
  "git log -5 --oneline",
  "git branch",
  "git branch --show-current",
  "git ls-files",
];

const allowedDecisions = ["approve", "reject"] as const;

/** All that may change the project needs approval, apart from the commands that `allow` lists. */
export function approvalRules(allow: string[]): Record<string, ApprovalRule> {
  return {
    write_file: { allowedDecisions },
    edit_file: { allowedDecisions },
    delete: { allowedDecisions },
    execute: { allowedDecisions, when: unlessAllowed([...READ_ONLY_COMMANDS, ...allow]) },
  };
}

/** Lets the agent keep its notes unasked. As a rule's `when`, this would narrow "always" to one exact edit. */
export function exceptScratch(ask: Ask): Ask {
  return (request, options) => {
    const path = request.preview?.path;
    return (path !== undefined && isWithin(normalizePath(path), SCRATCH)) || ask(request, options);
  };
}
