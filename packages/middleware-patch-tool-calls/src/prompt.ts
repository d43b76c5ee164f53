export const OUTCOME_UNKNOWN =
  "This call has no result: the run stopped first. Its outcome is unknown, so check before you repeat it.";
