// Pauses before two emails are sent, then approves one and rejects the other.
import { createAgent } from "@deep/core";
import { createApprovalMiddleware, type Decision } from "@deep/middleware-approval";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";

const agent = createAgent({
  model: scriptedModel([
    [
      { call: "send_email", args: { to: "team@example.com" } },
      { call: "send_email", args: { to: "everyone@example.com" } },
    ],
    "I sent it to the team only.",
  ]),
  tools: [toolOf("send_email", ({ to }) => `Sent to ${String(to)}.`)],
  middleware: [createApprovalMiddleware({ interruptOn: { send_email: true } })],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "report" } };

const { __interrupt__: [request] = [] } = await agent.invoke({ messages: "Send out the report" }, config);
console.log("Waiting on:", JSON.stringify(request?.value, null, 2));

const decisions: Decision[] = [{ type: "approve" }, { type: "reject", message: "The team is enough." }];
// With the id, a repeat of this answer cannot approve a later request.
const resume = { [request?.id ?? ""]: { decisions } };
const { messages } = await agent.invoke(new Command({ resume }), config);
for (const { type, text } of messages.slice(2)) console.log(`${type}: ${text}`);
