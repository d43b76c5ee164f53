export const OUTCOME_UNKNOWN =
  "This call has no result: the run stopped first. Its outcome is unknown, so check before you repeat it.";

export const MEDIA_FOLLOWS = "It is attached after the tool results.";

export const mediaFrom = (tool = "a tool", label: string): string => `From ${tool}, not from the user: ${label}`;
