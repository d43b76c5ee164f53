export const TOOL_DESCRIPTION =
  "Asks the user one question, and waits for the answer. Use it for a choice or a fact that only they can give, not for what you can find out yourself.";

export const CHOICES = "Answers to pick from. The user may still give another.";

export const NO_ANSWER_IN_TIME = noAnswer("None came in time.");

export const NOT_ASKED = noAnswer("They could not be asked.");

export const DECLINED = noAnswer("They passed over the question.");

function noAnswer(reason: string): string {
  return `There is no answer from the user. ${reason} Do not assume one: go on with what does not depend on it, or end your turn with the question.`;
}
