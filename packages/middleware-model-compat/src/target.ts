import type { ModelRequest } from "@deep/core";
import { describeModel, fieldsOf, type ModelDescription } from "@deep/core/kit";
import { type Lessons, lessonsOf } from "./lessons.js";

/** A client, together with the API that it speaks. "other" is any that has no rules of its own. */
export type Api =
  | "anthropic"
  | "bedrock"
  | "google"
  | "google-genai"
  | "mistral"
  | "ollama"
  | "openai-chat"
  | "openai-responses"
  | "other";

/** The model that a request is for. */
export interface Target extends ModelDescription {
  api: Api;
  /** "" if the client names no model. */
  name: string;
  lessons: Lessons;
}

/** By what each client calls its own kind. */
const APIS: Record<string, Api> = {
  anthropic: "anthropic",
  chat_bedrock_converse: "bedrock",
  google: "google",
  googlegenerativeai: "google-genai",
  mistral_ai: "mistral",
  ollama: "ollama",
};

export async function targetOf(request: ModelRequest): Promise<Target> {
  const model = await describeModel(request.model, request.runtime);
  const api = APIS[model.type ?? ""] ?? openAiApiOf(model, request) ?? "other";
  return { ...model, api, name: model.name ?? "", lessons: lessonsOf(request.runtime, model.label) };
}

/** Many clients extend OpenAI's, which picks its API anew for each call, by the model, its settings and its tools. */
function openAiApiOf({ client }: ModelDescription, { tools, modelSettings }: ModelRequest): Api | undefined {
  if (!("supportsStrictToolCalling" in client)) return undefined;
  if ("_useResponsesApi" in client && typeof client._useResponsesApi === "function") {
    const options = { ...fieldsOf(fieldsOf(client).defaultOptions), ...modelSettings, tools };
    return client._useResponsesApi(options) ? "openai-responses" : "openai-chat";
  }
  return "_reduceChatOpenAITools" in client ? "openai-responses" : "openai-chat";
}

export function speaks(...apis: Api[]): (target: Target) => boolean {
  return ({ api }) => apis.includes(api);
}

/** A scripted model in a test gets the request as the middleware made it. */
export function isRealModel({ name }: Target): boolean {
  return name !== "";
}

export function isClaude({ api, name }: Target): boolean {
  return (api === "anthropic" || api === "bedrock") && /claude/i.test(name);
}

export function isMistral({ api, name }: Target): boolean {
  return api === "mistral" || (api === "openai-chat" && /(mi[sx]|pix|codes|devs|minis|magis)tral/i.test(name));
}
