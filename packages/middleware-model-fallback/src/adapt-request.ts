import type { ChatModel, ModelRequest, Tool } from "@deep/core";
import { withFields } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import { identifyModel, type ModelIdentity } from "./identify-model.js";
import { translateHistory } from "./translate-history.js";

/** The request for `model`, without what was put in it for the provider that it was made for. */
export async function adaptRequest(
  request: ModelRequest,
  model: ChatModel,
  { providers }: ModelIdentity,
): Promise<ModelRequest> {
  const intended = await identifyModel(request.model, request.runtime);
  const isSameProvider = providers.length > 0 && providers.join() === intended.providers.join();
  const fitting = model === request.model || isSameProvider ? request : withoutProviderExtras(request);
  const hasCompat = request.runtime.agent.middleware.some(({ name }) => name === "model-compat");
  return {
    ...fitting,
    model,
    messages: hasCompat ? fitting.messages : translateHistory(fitting.messages, providers),
    // A client's own retries would hold up the failover, and multiply ours.
    modelSettings: { ...fitting.modelSettings, maxRetries: 0 },
  };
}

function withoutProviderExtras(request: ModelRequest): ModelRequest {
  const tools = request.tools.filter((tool) => !isRunByProvider(tool));
  return {
    ...request,
    systemMessage: unmarkedMessage(request.systemMessage),
    messages: request.messages.map(unmarkedMessage),
    tools: tools.flatMap((tool): Tool[] => (Runnable.isRunnable(tool) ? [tool] : unmarkedBlocks([tool]))),
    modelSettings: unmarked(request.modelSettings ?? {}),
  };
}

function isRunByProvider(tool: Tool): boolean {
  return !Runnable.isRunnable(tool) && "type" in tool && tool.type !== "function";
}

function unmarkedMessage<Message extends BaseMessage>(message: Message): Message {
  if (typeof message.content === "string") return message;
  return withFields(message, { content: unmarkedBlocks(message.content) });
}

/** Bedrock's cache marker is a block. */
function unmarkedBlocks<Block extends object>(blocks: Block[]): Block[] {
  return blocks.filter((block) => !Object.hasOwn(block, "cachePoint")).map(unmarked);
}

/** Anthropic's is a field: of a block, of a block within it, or of a standard block's metadata. */
function unmarked<Block extends object>(block: Block): Block {
  if (typeof block !== "object") return block;
  const copy = { ...block };
  Reflect.deleteProperty(copy, "cache_control");
  if ("content" in copy && Array.isArray(copy.content)) copy.content = unmarkedBlocks(copy.content);
  if ("metadata" in copy && copy.metadata) copy.metadata = unmarked(copy.metadata);
  return copy;
}
