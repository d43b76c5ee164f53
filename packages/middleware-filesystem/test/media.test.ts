import { PROVIDERS, startProvider } from "#support/providers.js";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { describe, expect, onTestFinished, test } from "vitest";
import { BACKENDS, PDF, play, PNG, read } from "./helpers.js";

const [png, pdf] = [PNG, PDF].map((bytes) => bytes.toString("base64"));
const timesIn = (body, data) => JSON.stringify(body).split(data).length - 1;
const reading = (...paths) => ({ calls: paths.map((file_path) => ({ name: "read_file", args: { file_path } })) });

describe.each(PROVIDERS)("through the %s client", (provider) => {
  async function run(script) {
    const server = await startProvider(provider, script);
    onTestFinished(() => server.close());
    const backend = BACKENDS.disk();
    await Promise.all([
      backend.write("/a.png", PNG),
      backend.write("/b.pdf", PDF),
      backend.write("/c", Buffer.from("c")),
    ]);
    const events: unknown[] = [];
    const agent = createAgent({
      model: server.model(),
      backend,
      middleware: [createFilesystemMiddleware()],
      onEvent: (event) => void events.push(event),
    });
    const { messages } = await agent.invoke({ messages: "Look." });
    expect([server.refusals, messages.at(-1)?.text]).toEqual([[], "Seen."]);
    return { requests: server.requests, events };
  }

  test("an image and a PDF reach the model once each, in its own format", async () => {
    const { requests } = await run([reading("/a.png", "/c", "/b.pdf"), "Seen."]);

    const expected = {
      openai: [
        { type: "image_url", image_url: { url: `data:image/png;base64,${png}` } },
        { type: "file", file: { file_data: `data:application/pdf;base64,${pdf}`, filename: "b.pdf" } },
      ],
      anthropic: [
        { type: "image", source: { type: "base64", media_type: "image/png", data: png } },
        { type: "document", source: { type: "base64", media_type: "application/pdf", data: pdf } },
      ],
    };
    expect(requests[1].messages.at(-1)?.content).toEqual(expect.arrayContaining<unknown>(expected[provider]));
    expect([timesIn(requests[1], png), timesIn(requests[1], pdf)]).toEqual([1, 1]);
  });

  test("one that the provider refuses is left out from then on, and the others stay", async () => {
    const refusal = { status: 400, message: "Could not process image" };

    const { requests, events } = await run([reading("/b.pdf"), reading("/a.png"), refusal, reading("/c"), "Seen."]);

    expect(requests.slice(2).map((body) => [timesIn(body, png), timesIn(body, pdf)])).toEqual([
      [1, 1],
      [0, 1],
      [0, 1],
    ]);
    expect(events).toMatchObject([{ type: "warning" }]);
  });
});

test("what the model's profile rules out, or is too large, gets a note", async () => {
  const files = { "/a": PNG, "/b": PDF, "/large": Buffer.concat([PNG, Buffer.alloc(4_000_000)]) };

  const { results } = await play([[read("/a"), read("/b"), read("/large")]], {
    backend: BACKENDS.disk(),
    files,
    profile: { pdfInputs: false },
  });

  expect(results.map(({ content }) => content)).toEqual([
    expect.any(Array),
    expect.stringContaining("cannot view"),
    expect.stringContaining("too large"),
  ]);
});
