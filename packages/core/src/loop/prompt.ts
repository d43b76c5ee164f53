import { sliceWhole } from "../kit/text.js";
export const CUT_OFF =
  "Your reply hit the output limit, so this call did not run. Send it again in smaller pieces, with fewer calls at once.";

export const REFUSED = "This call did not run: the reply that made it was refused or filtered.";

export const BROKE_OFF = "Your reply broke off before its end, so this call did not run. Send it again.";

export const NO_ANSWER = {
  empty: "Your last reply was empty. Go on with the work, or give your answer.",
  failed: "Your last reply broke off, or held a tool call that could not be read. Send it again, whole.",
};

export const NOT_RUN = "This call did not run: the turn was ended first.";

export const BEGUN_EARLIER = "An earlier try of this call had begun, and may have done part of its work.";

export const ANSWER_ALONE =
  "Not accepted: give your final answer in a single call, after all other calls have results.";

export const ANSWER_ACCEPTED = "Answer accepted.";

export const NO_CONTENT = "Done.";

export const malformedArguments = (name: string): string =>
  `The arguments for ${name} were not a valid JSON object, so it did not run. Send the call again.`;

export const unsafeArguments = (name: string): string =>
  `The arguments for ${name} are nested too deeply or hold an object with "lc" and "type" keys, which cannot be stored, so it did not run. Send that part as a JSON string.`;

export const unknownTool = (name: string, offered: string[]): string =>
  `There is no tool named ${JSON.stringify(sliceWhole(name, 0, 100))}. The tools are: ${offered.join(", ") || "none"}.`;

export const badAnswer = (problem: string): string => `Not accepted. Fix this and call again:\n${problem}`;

export const answerReminder = (names: string[]): string =>
  `Give your final answer by calling ${names.join(" or ")}, not as text.`;

export const guardFailed = (failure: string, hasRun: boolean): string =>
  `${hasRun ? "The call ran, but its result was withheld" : "The call was refused"}: ${failure}`;

export const notInRole = (name: string): string => `${name} is not among the tools of your role.`;

export const NO_GUARDS = "The call was refused: outside Deep's loop, one tool cannot run another through the guards.";

export const nestedTooDeep = (maxDepth: number): string =>
  `The call was refused: tools and hooks may call each other ${maxDepth} levels deep at most.`;
