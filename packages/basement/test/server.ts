import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A stand-in for the Basement API, on loopback. `answer` gets each request and gives the JSON to send, or a function
 * that writes the response itself.
 */
export async function startBasement(answer) {
  const requests: any[] = [];
  const server = createServer((incoming, response) => {
    void text(incoming).then(async (body) => {
      const { method, url, headers } = incoming;
      const request = { method, url, headers, token: headers.authorization?.replace("Bearer ", ""), body };
      const reply = await answer(request, requests.push(request));
      if (typeof reply === "function") reply(response);
      else response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  return { baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

export const status =
  (code, headers = {}, body = "") =>
  (response) =>
    response.writeHead(code, headers).end(body);

export const hang = () => {};
