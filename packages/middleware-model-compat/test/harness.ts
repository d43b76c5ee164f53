import { createDeepAgent } from "@deep/agent";
import { toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { onTestFinished } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";

export const PROVIDERS = [...ALL_PROVIDERS, "mistral-openai"] as const;

/** The ways to run an agent. Each takes a client down another path. */
export const WAYS = {
  invoke: (agent, input, config) => agent.invoke(input, config),
  async stream(agent, input, config) {
    let state;
    for await (const [mode, chunk] of await agent.stream(input, { ...config, streamMode: ["messages", "values"] })) {
      if (mode === "values") state = { ...state, ...chunk };
    }
    return state;
  },
  v3: async (agent, input, config) => (await agent.streamEvents(input, { ...config, version: "v3" })).output,
};

export const EVERY_WAY = PROVIDERS.flatMap((provider) => Object.keys(WAYS).map((way) => [provider, way] as const));

export async function serve(...args: Parameters<typeof startProvider>) {
  const server = await startProvider(...args);
  onTestFinished(() => server.close());
  return server;
}

/** A thread of the default agent, with a tool `save` that keeps what it is given. */
export function threadOn(model, { way = "invoke", tools = [], ...options }: any = {}) {
  const [saved, events]: any[][] = [[], []];
  const agent: any = createDeepAgent({
    model,
    systemPrompt: "Be brief.",
    tools: [toolOf("save", (args) => `Saved ${saved.push(args)}.`), ...tools],
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
    ...options,
  });
  const config = { configurable: { thread_id: "thread" } };
  const run = (input, extra = {}) => WAYS[way](agent, input, { ...config, ...extra });
  return {
    agent,
    config,
    saved,
    run,
    say: (content, extra?) => run({ messages: [{ role: "user", content }] }, extra),
    eventsOf: (type) => events.filter((event) => event.type === type),
  };
}

export const save = (args = {}, id?) => ({ name: "save", args, id });

export const answerOf = ({ stopReason, messages }) => [stopReason, messages.at(-1).text];

/** The base64 of a file that starts as a square PNG does. */
export function png(side = 1, bytes = 64) {
  const data = Buffer.alloc(bytes);
  data.write("89504e470d0a1a0a0000000d49484452", "hex");
  data.writeUInt32BE(side, 16);
  data.writeUInt32BE(side, 20);
  return data.toString("base64");
}

export const text = (value) => ({ type: "text", text: value });
export const image = (data = png()) => ({ type: "image", mimeType: "image/png", data });
export const pdf = () => ({ type: "file", mimeType: "application/pdf", data: btoa("%PDF-1.4") });
