// A long run is summarized as it goes. The model sees a few messages, and the log and the archives keep them all.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { scriptedModel, toolOf } from "@deep/testing";

const pages = Array.from({ length: 8 }, (_, page) => ({ call: "read_page", args: { page } }));
const model = scriptedModel([...pages, "It is about a whale."]);
const summarization = createSummarizationMiddleware({
  trigger: { type: "messages", value: 8 },
  keep: { type: "messages", value: 2 },
  model: scriptedModel(() => "The pages so far are about a whale."),
});
const agent = createAgent({
  model,
  tools: [toolOf("read_page", () => "More on the whale.")],
  backend: new StateBackend(),
  middleware: [summarization],
  onEvent: (event) => event.type === "summarization_ended" && console.log(`Archived in ${event.archivePath}`),
});

const { messages } = await agent.invoke({ messages: "What is this book about?" });

const sent = model.requests.at(-1)?.messages ?? [];
console.log(`The log has ${messages.length} messages. The last request had ${sent.length}, starting with:\n`);
console.log(sent[0]?.text);
