// A history in which a call has no result is mended in the request, so that a provider would accept it.
import { createAgent } from "@deep/core";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { scriptedModel } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";

const model = scriptedModel(["I do not know yet whether it went out. I will check."]);
const agent = createAgent({ model, middleware: [createPatchToolCallsMiddleware()] });

const cutShort = new AIMessage({ content: "", tool_calls: [{ id: "call_1", name: "deploy", args: {} }] });
await agent.invoke({ messages: ["Deploy it.", cutShort, "Did it go out?"] });

for (const { type, text } of model.requests[0]?.messages ?? []) console.log(`${type}: ${text}`);
