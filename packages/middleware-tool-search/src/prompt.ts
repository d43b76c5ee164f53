import { clip, estimateTokens } from "@deep/core/kit";

export const SEARCH = "search_tools";
export const CALL = "call_tool";

const MAX_LISTED_TOKENS = 1200;

export const SEARCH_DESCRIPTION = `Gives the definitions of more tools, which you can then use through ${CALL}.`;
export const QUERY = "What you want to do, in a few words, or exact names with commas between them";
export const CALL_DESCRIPTION = `Calls a tool whose definition you have read with ${SEARCH}.`;
export const ARGUMENTS = "The tool's arguments, as a JSON object";

/** Names as many of the tools as fit, since a model does not look for what it has never heard of. */
export function searchDescription(names: readonly string[]): string {
  let tokens = 0;
  const listed = names.filter((name) => (tokens += estimateTokens(`${name}, `)) <= MAX_LISTED_TOKENS);
  const rest = names.length > listed.length ? `, and ${names.length - listed.length} more` : "";
  return `${SEARCH_DESCRIPTION} They are: ${listed.join(", ")}${rest}.`;
}

export function found(definitions: readonly string[], otherNames: readonly string[]): string {
  const others =
    otherNames.length > 0 ? [`These also match. Search for a name to read it: ${otherNames.join(", ")}`] : [];
  return [`Use these through ${CALL}:`, ...definitions, ...others].join("\n");
}

export function nothingFound(query: string): string {
  return `No tool matches "${clip(query, 200)}". Try other words, or a name from the description of ${SEARCH}.`;
}

export const BAD_CALL = `Nothing was called. ${CALL} takes a tool's \`name\`, and its \`arguments\` as one valid JSON \
object, such as {"path": "a.txt"}.`;
