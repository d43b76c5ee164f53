import { fileURLToPath } from "node:url";
import { startLangGraphServer } from "#support/langgraph-server.js";
import { Client } from "@langchain/langgraph-sdk";
import { afterAll, beforeAll, expect, test } from "vitest";

let server;
beforeAll(async () => {
  const file = fileURLToPath(new URL("fixtures/served-agent.ts", import.meta.url));
  server = await startLangGraphServer({ graphs: { agent: `${file}:graph` } });
}, 150_000);
afterAll(() => server?.stop());

test("the LangGraph server serves a deep agent, and its client streams, interrupts and resumes it", async () => {
  const client = new Client<any>({ apiUrl: server.url, apiKey: null });
  const { thread_id } = await client.threads.create();
  async function stream(payload) {
    const events: any[] = [];
    for await (const event of client.runs.stream(thread_id, "agent", {
      ...payload,
      streamMode: ["messages-tuple", "updates"],
    }))
      events.push(event);
    return events;
  }

  for (const content of ["first", "second"]) {
    const paused = await stream({ input: { messages: [{ role: "user", content }] } });
    const resumed = await stream({ command: { resume: { decisions: [{ type: "approve" }] } } });

    expect(
      paused.findLast(({ event }) => event === "updates").data.__interrupt__[0].value.actionRequests,
    ).toMatchObject([{ name: "write_file", args: { content } }]);
    const pieces = resumed.flatMap(
      ({ event, data }) => (event === "messages" && /^ai/i.test(data[0].type) && data[0].content) || [],
    );
    expect(pieces).toEqual(["It", " is", " saved", " now."]);
  }

  const { values, next } = await client.threads.getState(thread_id);
  expect([next, values.stopReason, values.messages.length, Object.keys(values.files)]).toEqual([
    [],
    "done",
    8,
    ["/first.md", "/second.md"],
  ]);
  const [{ assistant_id }] = await client.assistants.search();
  expect(Object.keys((await client.assistants.getSchemas(assistant_id)).input_schema!.properties!)).toEqual([
    "messages",
    "files",
    "todos",
  ]);
});
