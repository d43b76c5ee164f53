// An editor's first messages, and the agent's answers. Leave out `input` and `output`, and an editor can start this program.
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { serveAcp } from "@deep/acp";
import { createAgent } from "@deep/core";
import { scriptedModel } from "@deep/testing";

const [input, output] = [new PassThrough(), new PassThrough()];
const served = serveAcp({ agent: createAgent({ model: scriptedModel(["Hello, editor."]) }), input, output });

function send(method: string, params: object): void {
  input.write(`${JSON.stringify({ jsonrpc: "2.0", id: method, method, params })}\n`);
}

send("initialize", { protocolVersion: 1 });
for await (const line of createInterface({ input: output })) {
  console.log(line);
  const { id, result } = JSON.parse(line);
  if (id === "initialize") send("session/new", { cwd: process.cwd(), mcpServers: [] });
  if (id === "session/new") send("session/prompt", { ...result, prompt: [{ type: "text", text: "Hello" }] });
  if (id === "session/prompt") break;
}

input.end();
await served;
