import { once } from "node:events";
import { createServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";
import { ChatBedrockConverse } from "@langchain/aws";
import { onTestFinished } from "vitest";

/** A stand-in for Bedrock's Converse API on loopback, and the real client for it. Calls `work` once, then answers. */
export async function startBedrock(modelId: string) {
  const requests: any[] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const isFirst = requests.push(body) === 1;
      const content = [isFirst ? { toolUse: { toolUseId: "call_1", name: "work", input: {} } } : { text: "Done." }];
      const reply = {
        output: { message: { role: "assistant", content } },
        stopReason: isFirst ? "tool_use" : "end_turn",
        usage: { inputTokens: 10, outputTokens: 5, totalTokens: 15 },
      };
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  // With all of these given, the SDK looks up neither credentials nor its surroundings.
  const account = { region: "us-east-1", credentials: { accessKeyId: "test", secretAccessKey: "test" } };
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // The model overwrites an endpoint in `clientOptions`, so only a client of our own keeps it on loopback.
  const client = new BedrockRuntimeClient({ ...account, endpoint, defaultsMode: "standard", maxAttempts: 1 });
  onTestFinished(() => {
    client.destroy();
    server.close();
  });
  return { model: new ChatBedrockConverse({ ...account, model: modelId, client, maxRetries: 0 }), requests };
}
