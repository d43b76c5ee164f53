export const BUDGET_SPENT = "This call did not run: the budget is spent.";

export const repeatWarning = (times: number): string =>
  `You have made the same calls ${times} times in a row, with the same results. ` +
  "Try something else, or say what is in your way. If you keep repeating them, you will be stopped.";
