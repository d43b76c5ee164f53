import { createHash } from "node:crypto";
import { errorMessage, growingValue, type ModelRequest, type Tool } from "@deep/core";
import { describeModel, fieldsOf, withFields } from "@deep/core/kit";
import type { BaseMessage, SystemMessage } from "@langchain/core/messages";
import { z } from "zod";
import { currentHandover, type Values } from "../handover.js";
import { logOf } from "../resume/history.js";
import { allRecords } from "../resume/records.js";

// Middleware make a request out of the log, the files and the clock, so it cannot be made again after a crash. The parent
// therefore saves each request that leads to a task, as ranges of its log and the keys of what the log does not hold.

/** The key of a message, or the ids of the first and the last of some that the log has just as they were sent. */
type Part = string | [firstId: string, lastId: string];

interface SavedRequest {
  version: 1;
  model: string;
  /** These two are keys. */
  system: string;
  tools: string;
  messages: Part[];
}

/** `definition` is kept for a tool that is nothing but one, such as that of a structured answer. */
export interface SentTool {
  name: string;
  definition?: Tool;
}

export interface SentRequest {
  /** The label of the model that got it. */
  model: string;
  systemMessage: SystemMessage;
  tools: SentTool[];
  messages: BaseMessage[];
}

const entries = z.record(z.string(), z.unknown());

/** Requests, and their pieces by content, so that a prompt or a summary is there once. `null` removes an entry. */
export const requestsField = growingValue<Values, Values>(
  entries.default(() => ({})),
  {
    updateSchema: entries,
    reducer: (all, update) =>
      Object.fromEntries(Object.entries({ ...all, ...update }).filter(([, entry]) => entry !== null)),
  },
);

/** The key of the request that followed `log`. The reply's own id will not do, since the loop may replace it. */
export function requestKeyAfter(log: readonly BaseMessage[]): string {
  return `after:${log.findLast(({ type }) => type === "ai")?.id ?? ""}`;
}

/** Saves a request, and removes the earlier ones that no resumable task began from. */
export async function saveRequest(request: ModelRequest<object>): Promise<void> {
  const { runtime } = request;
  const state: Values = { ...request.state };
  const known = fieldsOf(runtime.readState("_forkRequests"));
  const added: Values = {};
  function save(piece: unknown): string {
    const key = createHash("sha256").update(JSON.stringify(piece)).digest("base64url").slice(0, 16);
    if (!(key in known)) added[key] = piece;
    return key;
  }
  const saved: SavedRequest = {
    version: 1,
    model: (await describeModel(request.model, runtime)).label,
    system: save(request.systemMessage),
    tools: save(request.tools.map(toSentTool)),
    messages: toParts(request.messages, wholeLog(state), save),
  };

  const inUse = allRecords(state).flatMap(({ fork }) => fork?.request ?? []);
  const requests = [saved, ...inUse.flatMap((key) => requestAt(key, known) ?? [])];
  const needed = new Set([...inUse, ...requests.flatMap(piecesOf)]);
  const removed = Object.keys(known).flatMap((key) => (needed.has(key) ? [] : [[key, null]]));
  const update = { ...Object.fromEntries(removed), ...added, [requestKeyAfter(logOf(state))]: saved };
  try {
    runtime.updateState({ _forkRequests: update });
  } catch (error) {
    // A middleware has put something unsavable into the request. That is no reason to lose the reply.
    const message = `No fork can start from this request: ${errorMessage(error)}`;
    runtime.emit({ type: "warning", source: "subagents", message });
  }
}

/** `undefined` if the request was not saved, or some of its messages have since been taken out of the log. */
export function loadRequest(key: string, state: Values): SentRequest | undefined {
  const known = fieldsOf(state._forkRequests);
  const saved = requestAt(key, known);
  if (!saved) return undefined;
  const log = wholeLog(state);
  const positions = positionsIn(log);

  const parts = saved.messages.map((part, index) => {
    if (typeof part === "string") {
      // `toParts` saved a message under this key.
      const message = known[part] as BaseMessage;
      // A fork of this fork refers to it by its id.
      return [message.id ? message : withFields(message, { id: `${part}-${index}` })];
    }
    const [first, last] = part.map((id) => positions.get(id));
    return first === undefined || last === undefined ? undefined : log.slice(first, last + 1);
  });
  if (!parts.every((part) => part !== undefined)) return undefined;
  // `saveRequest` saved these two under their keys.
  const [systemMessage, tools] = [known[saved.system] as SystemMessage, known[saved.tools] as SentTool[]];
  return { model: saved.model, systemMessage, tools, messages: parts.flat() };
}

/** Providers each have a place of their own for a tool's name, and some of their built-in tools have only a type. */
export function nameOf(tool: Tool): string {
  const { name, function: described, type } = fieldsOf(tool);
  return [name, fieldsOf(described).name, type].find((each) => typeof each === "string") ?? Object.keys(tool).join();
}

function toSentTool(tool: Tool): SentTool {
  return { name: nameOf(tool), ...(fieldsOf(tool).type === "function" && { definition: tool }) };
}

function toParts(sent: BaseMessage[], log: BaseMessage[], save: (message: BaseMessage) => string): Part[] {
  const positions = positionsIn(log);
  const parts: Part[] = [];
  for (const message of sent) {
    const { id = "" } = message;
    const position = positions.get(id) ?? -1;
    const [logged, previous] = [log[position], parts.at(-1)];
    const isAsLogged = logged === message || (logged && JSON.stringify(logged) === JSON.stringify(message));
    if (!isAsLogged) parts.push(save(message));
    else if (Array.isArray(previous) && positions.get(previous[1]) === position - 1) previous[1] = id;
    else parts.push([id, id]);
  }
  return parts;
}

/** In a fork, the log goes on from the messages that it started with. */
function wholeLog(state: Values): BaseMessage[] {
  const { sent, turn = [] } = currentHandover()?.origin ?? {};
  return [...(sent?.messages ?? []), ...turn, ...logOf(state)];
}

function positionsIn(log: BaseMessage[]): Map<string | undefined, number> {
  return new Map(log.map(({ id }, position) => [id, position]));
}

function requestAt(key: string, known: Values): SavedRequest | undefined {
  // Only `saveRequest` writes under a request's key.
  return known[key] as SavedRequest | undefined;
}

function piecesOf({ system, tools, messages }: SavedRequest): string[] {
  return [system, tools, ...messages.filter((part) => typeof part === "string")];
}
