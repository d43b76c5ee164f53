import { DeepError, errorMessage, type GrepQuery } from "@deep/core";
import { RE2JS } from "re2js";
import * as prompt from "../prompt.js";

const MAX_PROGRAM_SIZE = 5000;

/** Where the first match in a line starts, or -1. */
export type Matcher = (line: string) => number;

/** Regular expressions run on RE2, whose time is linear in the text whatever the pattern. */
export function compileMatcher({ pattern, regex, ignoreCase }: Omit<GrepQuery, "paths">): Matcher {
  if (!regex && !ignoreCase) return (line) => line.indexOf(pattern);
  if (!regex) {
    const literal = new RegExp(pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu");
    return (line) => line.search(literal);
  }
  const expression = compileRegex(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
  if (expression.programSize() > MAX_PROGRAM_SIZE) throw new DeepError("bad_pattern", prompt.LARGE_REGEX);
  return (line) => {
    // Much quicker than finding the place, and most lines have none.
    if (!expression.test(line)) return -1;
    const matcher = expression.matcher(line);
    return matcher.find() ? matcher.start() : -1;
  };
}

function compileRegex(pattern: string, flags: number): RE2JS {
  try {
    return RE2JS.compile(pattern, flags);
  } catch (cause) {
    throw new DeepError("bad_pattern", prompt.badRegex(errorMessage(cause)), { cause });
  }
}
