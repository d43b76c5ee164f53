import type { Reply } from "#support/providers/wire.js";
import { limitOf, MODULES, pathOf } from "./project.js";

export const USER_MESSAGES = 6;
/** The person is away for more than five minutes before these messages. */
export const AFTER_A_PAUSE = [2, 4];
const SUBAGENT_TASK = "Find out which rules these modules share.";

/** One turn of the model. */
export interface Step {
  reply: Reply;
  /** A module whose text the model must see to take this step. If it cannot, it first reads the module again. */
  needs?: number;
}

/** Modules that the work keeps coming back to. */
const SHARED = [0, 1];
const THOUGHT =
  "That fits what I expected, so I will go on with the next part of the change and then check it. ".repeat(3);

const calling = (name: string, args: Record<string, unknown>): Reply => ({ text: THOUGHT, calls: [{ name, args }] });

export const read = (module: number): Step => ({
  reply: calling("read_file", { file_path: pathOf(module), limit: 1000 }),
});
const test = (): Step => ({ reply: calling("run_tests", {}) });
const search = (rule: number): Step => ({
  reply: calling("grep", { pattern: `function applyRule${rule}(`, path: "/src" }),
});
const report = (sentences: number): Step => ({
  reply: { text: "The limits now hold for this kind of order. ".repeat(sentences) },
});

/** The 25 turns that answer one message, with a subagent's turns where it has one. Some edits go back to earlier work. */
export function stepsFor(message: number): Step[] {
  const own = (offset: number): number => (2 + message * 5 + offset) % MODULES;
  const earlier = message === 0 ? own(3) : own(-4);
  const [a, b, c, d, e] = [own(0), own(1), own(2), own(3), own(4)] as const;
  const [first = 0, second = 1] = SHARED;
  let rule = message * 2;
  const edit = (module: number): Step => {
    const isOwn = module >= a;
    const old_string = limitOf(module, isOwn ? rule++ % 6 : 6 + message);
    const new_string = `${old_string} // The supplier's own limit, which the contract for this kind of order sets.`;
    return { needs: module, reply: calling("edit_file", { file_path: pathOf(module), old_string, new_string }) };
  };
  const delegate: Step[] = [
    { reply: calling("task", { description: SUBAGENT_TASK, subagent_type: "general-purpose" }) },
    search(2),
    ...[0, 1, 2, 3, 4, 5].map((offset) => read(32 + ((message * 4 + offset) % 16))),
    search(5),
    report(40),
  ];
  return [
    [search(message), read(first), read(a), read(b), edit(a), test(), search(message + 6), read(c), edit(b)],
    message < 4 ? delegate : [search(14)],
    [edit(c), test(), read(second), read(d), search(message + 3), edit(earlier), test(), read(e), edit(a)],
    [read(second), test(), read(b), edit(e), test(), report(15)],
  ].flat();
}
