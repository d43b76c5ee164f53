import type { Files, Project } from "../project.js";

/** What a run left behind. */
export interface Outcome {
  project: Project;
  /** The model's last reply, or "" if the run did not end in one. */
  answer: string;
  /** The tools that ran without an error. */
  toolsUsed: string[];
}

export interface Task {
  name: string;
  prompt: string;
  /** An `AGENTS.md` is loaded as memory, and a folder `skills` as skills. */
  files: Files;
  check(outcome: Outcome): boolean;
}

/** Whether `answer` has the right word and none of the wrong ones, so that a list of every candidate fails. */
export function namesOnly(answer: string, right: string, wrong: string[]): boolean {
  const names = (word: string): boolean => new RegExp(`\\b${word.replaceAll(".", "\\.")}\\b`, "i").test(answer);
  return names(right) && !wrong.some(names);
}
