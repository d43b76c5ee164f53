import { untilAborted, whyNotPlain, withTimeLimit } from "@deep/core/kit";
import { Refusal } from "../refusal.js";

const BODY_TIMEOUT_MS = 120_000;

/** The request's JSON, as plain data. An empty body counts as `{}`. */
export async function readBody(request: Request, maxBytes: number): Promise<unknown> {
  const text = await readText(request, maxBytes);
  if (text === "") return {};
  // A form on another site can post any text, but it cannot give it this type.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new Refusal(415, "The body's Content-Type must be application/json.");
  }
  const body = parse(text);
  const reason = whyNotPlain(body);
  if (reason) throw new Refusal(400, `The body must be plain data, but ${reason}.`);
  return body;
}

async function readText(request: Request, maxBytes: number): Promise<string> {
  if (request.bodyUsed) {
    throw new Error("The request's body was read before the handler got it. Pass it on unread.");
  }
  const tooLarge = (): Refusal => new Refusal(413, `The body is larger than the limit of ${maxBytes} bytes.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const reader = request.body?.getReader();
  if (!reader) return "";

  try {
    return await withTimeLimit({ timeoutMs: BODY_TIMEOUT_MS }, async (signal) => {
      const decoder = new TextDecoder("utf-8", { fatal: true });
      let text = "";
      let bytes = 0;
      for (;;) {
        const { done, value } = await untilAborted(reader.read(), signal);
        if (done) return text + decoder.decode();
        bytes += value.byteLength;
        if (bytes > maxBytes) throw tooLarge();
        text += decoder.decode(value, { stream: true });
      }
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(400, `The body must be UTF-8, and arrive whole within ${BODY_TIMEOUT_MS / 1000} s.`);
  } finally {
    // Not cancelled: some servers then drop the connection, and the refusal with it.
    reader.releaseLock();
  }
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(400, "The body is not valid JSON.");
  }
}
