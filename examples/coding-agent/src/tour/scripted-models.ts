import type { ChatModel } from "@deep/core";
import { type RecordedRequest, scriptedModel, type ScriptStep } from "@deep/testing";
import { DOCUMENTS, SCRATCH, SKILLS } from "../prompt.js";

type Call = { call: string; args: Record<string, unknown> };
/** Gets the latest tool result, so that what a reply reports is what happened. */
type Step = (result: string) => { text?: string; calls?: Call[] };

const STEPS = ["See the test fail", "Find the cause", "Fix it", "Test and review the fix"];
const CART = "/src/cart.js";

const say =
  (text: string, ...calls: Call[]): Step =>
  () => ({ text, calls });
const read = (file_path: string): Call => ({ call: "read_file", args: { file_path } });
const write = (file_path: string, content: string): Call => ({ call: "write_file", args: { file_path, content } });
const task = (subagent_type: string, description: string): Call => ({
  call: "task",
  args: { subagent_type, description },
});

function plan(current: number): Call {
  const statusOf = (index: number): string =>
    index < current ? "completed" : index === current ? "in_progress" : "pending";
  return {
    call: "write_todos",
    args: { todos: STEPS.map((content, index) => ({ content, status: statusOf(index) })) },
  };
}

const runTests: Step[] = [
  say("", { call: "execute", args: { command: "npm test --silent" } }),
  (result) => ({ text: `Tests: ${/pass (\d+)/.exec(result)?.[1]} passed, ${/fail (\d+)/.exec(result)?.[1]} failed.` }),
];

const fix = { old_string: "sum - discountPercent", new_string: "Math.round((sum * (100 - discountPercent)) / 100)" };

function scripts(): Record<string, Step[]> {
  return {
    main: [
      say("I will start by running the tests.", plan(0), task("test-runner", "Run the tests.")),
      say("", plan(1), task("analyzer", "Find out why the discount test fails.")),
      (cause) => ({
        calls: [
          write(`${SCRATCH}/cause.md`, cause),
          plan(2),
          task("writer", `In ${CART}, take off a percentage and round.`),
        ],
      }),
      say("", plan(3), task("reviewer", `Review total() in ${CART}.`), task("test-runner", "Run the tests again.")),
      say("", write(`${DOCUMENTS}/pricing.md`, "Discounts are percentages. Round once.\n"), plan(4)),
      say("total() took the discount off as cents. It now takes off a percentage, and rounds once."),
    ],
    "test-runner": [...runTests, ...runTests],
    analyzer: [
      say("", { call: "grep", args: { pattern: "discountPercent" } }, read(CART), {
        call: "handbook_rule",
        args: { topic: "rounding" },
      }),
      (rule) => ({ text: `Line 4 subtracts the percentage as if it were cents.\nThe handbook says: ${rule}` }),
    ],
    writer: [
      say("", read(CART)),
      say("", { call: "edit_file", args: { file_path: CART, ...fix } }),
      (result) => ({ text: result }),
    ],
    reviewer: [
      say("", { call: "diff", args: {} }, read(`${SKILLS}/code-review/SKILL.md`), read(CART)),
      say("No findings."),
    ],
  };
}

/** Two models that play the tour. The first is rate limited part way, so that the second takes over. */
export function scriptedModels(): [ChatModel, ChatModel] {
  const remaining = scripts();
  const reply = ({ system, messages }: RecordedRequest): Exclude<ScriptStep, Function> => {
    const role = /^You are the ([\w-]+)\./.exec(system)?.[1] ?? "main";
    const step = remaining[role]?.shift()?.(messages.at(-1)?.text ?? "") ?? { text: "The script has ended." };
    // About four characters make a token.
    const inputTokens = messages.reduce((sum, { text }) => sum + text.length, 0) >> 2;
    return { ...step, usage: { inputTokens, outputTokens: JSON.stringify(step).length >> 2 } };
  };
  const rateLimit = Object.assign(new Error("Too many requests (scripted)."), { status: 429 });
  const first = scriptedModel((request) => (remaining.analyzer?.length ? reply(request) : rateLimit), {
    name: "first-model",
  });
  return [first, scriptedModel(reply, { name: "spare-model" })];
}
