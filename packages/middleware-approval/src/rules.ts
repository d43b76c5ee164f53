import type { Tool } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import type { ApprovalRule, ApprovalRules } from "./types.js";
import { fitsPieces } from "./wildcard.js";

type Entry = [key: string, rule: ApprovalRules[string]];

/** `interruptOn`, ready to be asked about a tool. */
export class Rules {
  readonly #own: Entry[];
  readonly #above: Entry[][];

  constructor(interruptOn: ApprovalRules, askedAbove: readonly ApprovalRules[]) {
    this.#own = byPrecedence(interruptOn);
    this.#above = askedAbove.map(byPrecedence);
  }

  /** `undefined` if no call of this tool needs approval here. */
  find(name: string, tool: Tool | undefined): ApprovalRule | undefined {
    const rule = ruleIn(this.#own, name, tool);
    if (rule !== true) return rule || undefined;
    return this.#above.some((entries) => ruleIn(entries, name, tool) === true) ? undefined : {};
  }

  /** The keys that would have an effect if they matched a tool, and match none of these. */
  unmatched(names: string[]): string[] {
    const hasPattern = this.#own.some(([key, rule]) => rule && isPattern(key));
    const isRepeat = ([key, rule]: Entry): boolean =>
      rule === true && this.#above.flat().some((other) => other[0] === key && other[1] === true);
    return this.#own
      .filter((entry) => (entry[1] || hasPattern) && !isRepeat(entry))
      .map(([key]) => key)
      .filter((key) => key !== "*" && !names.some((name) => fitsPieces(name, key.split("*"))));
  }
}

function ruleIn(entries: Entry[], name: string, tool: Tool | undefined): Entry[1] | undefined {
  // Nobody wants to approve being asked a question.
  const takesPatterns = fieldsOf(tool).asksUser !== true;
  return entries.find(([key]) => key === name || (takesPatterns && fitsPieces(name, key.split("*"))))?.[1];
}

/** Names, then the patterns with the most text of their own. Of two equals, the one that asks more comes first. */
function byPrecedence(rules: ApprovalRules): Entry[] {
  const lengthOf = ([key]: Entry): number =>
    isPattern(key) ? key.replaceAll("*", "").length : Number.MAX_SAFE_INTEGER;
  const strictnessOf = ([, rule]: Entry): number => (rule === true || (rule && !rule.when) ? 2 : rule ? 1 : 0);
  return Object.entries(rules).sort((a, b) => lengthOf(b) - lengthOf(a) || strictnessOf(b) - strictnessOf(a));
}

function isPattern(key: string): boolean {
  return key.includes("*");
}
