import { isDeepStrictEqual, stripVTControlCharacters } from "node:util";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import { sliceWhole } from "@deep/core/kit";
import type { ToolCall, ToolMessage } from "@langchain/core/messages";
import type { Editor } from "../editor.js";
import { fence } from "../fence.js";
import type { Action } from "../pauses.js";
import type { FileNames } from "../project.js";
import * as describe from "./describe-call.js";

/** Each update repeats all of the output that is shown, so a noisy command gets only so many. */
const OUTPUT_INTERVAL_MS = 100;
/** The editor shows its work as the plan. */
const PLAN_TOOL = "write_todos";

interface OpenCall {
  /** The model's id for it. */
  id: string | undefined;
  description: describe.Description;
  isProposed?: boolean;
  /** Whether it shows as failed only because its run stopped. */
  isStopped?: boolean;
  output: string;
  outputTimer?: NodeJS.Timeout;
}

/** Shows tool calls, from the reply that makes them to their results. A `namespace` is that of a subagent, or empty. */
export class Calls {
  readonly #editor: Editor;
  readonly #files: FileNames;
  readonly #open = new Map<string, OpenCall>();
  readonly #finished = new Set<string>();
  readonly #subagents = new Map<string, string>();

  constructor(editor: Editor, files: FileNames) {
    this.#editor = editor;
    this.#files = files;
  }

  nameSubagent(namespace: string[], name: string): void {
    this.#subagents.set(namespace.join("/"), name);
  }

  async announce(call: ToolCall, namespace: string[]): Promise<void> {
    const toolCallId = idOf(call.id, namespace);
    const isKnown = this.#open.has(toolCallId) || this.#finished.has(toolCallId);
    if (!isKnown && call.name !== PLAN_TOOL) await this.#add(call, namespace);
  }

  /** For a call of the agent itself whose result the editor has already. */
  skip(callId: string | undefined): void {
    this.#finished.add(idOf(callId, []));
  }

  /** What a request for permission shows: the change to a file, or else all of the arguments. */
  async propose(action: Action, namespace: string[]): Promise<ToolCallUpdate> {
    const { name, args, description: reason, preview, toolCallId: id = this.#match(action, namespace) } = action;
    const toolCallId = idOf(id, namespace);
    const call = this.#open.get(toolCallId) ?? (await this.#add({ id, name, args }, namespace));
    call.isProposed = true;
    call.isStopped = false;
    const { description } = call;
    const { content = [], locations = description.locations } = preview
      ? describe.describeDiff(preview.diff, description)
      : { content: [describe.textOf(fence(JSON.stringify(args, undefined, 2), "json"))] };
    const shown = reason ? [describe.textOf(fence(reason)), ...content] : content;
    return { ...description, toolCallId, status: "pending", rawInput: args, locations, content: shown };
  }

  async start(callId: string | undefined, namespace: string[]): Promise<void> {
    const toolCallId = idOf(callId, namespace);
    const call = this.#open.get(toolCallId);
    if (!call) return;
    call.isStopped = false;
    await this.#update({ toolCallId, status: "in_progress" });
  }

  addOutput(callId: string, namespace: string[], text: string): void {
    const toolCallId = idOf(callId, namespace);
    const call = this.#open.get(toolCallId);
    if (!call) return;
    const output = call.output + text;
    call.output = sliceWhole(output, output.length - describe.MAX_OUTPUT_LENGTH);
    call.outputTimer ??= setTimeout(() => {
      call.outputTimer = undefined;
      void this.#update({ toolCallId, content: [describe.outputOf(stripVTControlCharacters(call.output))] });
    }, OUTPUT_INTERVAL_MS);
  }

  async finish(result: ToolMessage, namespace: string[]): Promise<void> {
    const { tool_call_id: id, name = "tool", status } = result;
    const toolCallId = idOf(id, namespace);
    const isHidden = name === PLAN_TOOL && status !== "error" && !this.#open.has(toolCallId);
    if (isHidden || this.#finished.has(toolCallId)) return;
    // After a load, a subagent that is resumed does not repeat the reply that made the call.
    const call = this.#open.get(toolCallId) ?? (await this.#add({ id, name, args: {} }, namespace));
    clearTimeout(call.outputTimer);
    this.#open.delete(toolCallId);
    this.#finished.add(toolCallId);
    const details = describe.describeResult(result, call.description);
    await this.#update({ toolCallId, status: status === "error" ? "failed" : "completed", ...details });
  }

  /** For a run that has stopped, whose calls would show as running for ever. They go on if it is resumed. */
  async failOpen(): Promise<void> {
    for (const [toolCallId, call] of this.#open) {
      if (call.isStopped) continue;
      clearTimeout(call.outputTimer);
      this.#open.set(toolCallId, { id: call.id, description: call.description, output: "", isStopped: true });
      await this.#update({ toolCallId, status: "failed" });
    }
  }

  /** For a new message, which takes the place of a run that is unfinished. */
  async reset(): Promise<void> {
    await this.failOpen();
    for (const each of [this.#open, this.#finished, this.#subagents]) each.clear();
  }

  async #add(call: ToolCall, namespace: string[]): Promise<OpenCall> {
    const toolCallId = idOf(call.id, namespace);
    const subagent = this.#subagents.get(namespace.join("/"));
    const description = await describe.describeCall(call, { subagent, files: this.#files });
    const open = { id: call.id, description, output: "" };
    this.#open.set(toolCallId, open);
    await this.#editor.show({ sessionUpdate: "tool_call", toolCallId, status: "pending", ...description });
    return open;
  }

  /** For an approval that does not give its call's id. */
  #match({ name, args }: ToolCall, namespace: string[]): string {
    const fits = ({ id, description, isProposed }: OpenCall): boolean =>
      !isProposed &&
      this.#open.has(idOf(id, namespace)) &&
      description.name === name &&
      isDeepStrictEqual(description.rawInput, args);
    return [...this.#open.values()].find(fits)?.id ?? crypto.randomUUID();
  }

  #update(update: ToolCallUpdate): Promise<void> {
    return this.#editor.show({ sessionUpdate: "tool_call_update", ...update });
  }
}

/** Ids must be unique in a session, and a model may give two subagents' calls the same one. */
function idOf(callId: string | undefined, namespace: string[]): string {
  return [...namespace, callId].join("/");
}
