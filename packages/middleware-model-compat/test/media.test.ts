import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { answerOf, image, pdf, png, PROVIDERS, serve, text, threadOn } from "./harness.js";

const url = `data:image/png;base64,${png()}`;
const look = { calls: [{ name: "look" }] };

describe.each(PROVIDERS)("%s", (provider) => {
  test("an image is seen in any client's form, and under a wrong type", async () => {
    const forms = [
      { type: "image", mimeType: "image/jpeg", data: Buffer.from(png(), "base64") },
      { type: "image", mimeType: "image/png", data: new Uint8Array(Buffer.from(png(), "base64")) },
      { type: "image", source_type: "base64", mime_type: "image/png", data: png() },
      { type: "image", source: { type: "base64", media_type: "image/png", data: png() } },
      { type: "image_url", image_url: { url } },
      { type: "image_url", image_url: url },
      { type: "input_image", image_url: url },
    ];
    const server = await serve(provider, () => "Seen.");
    const { run } = threadOn(server.model());

    await run({ messages: [new HumanMessage({ content: [text("Look."), ...forms] })] });
    await run({ messages: [new HumanMessage({ contentBlocks: [image()] as any })] });

    expect([server.seen.map(({ images }) => images), server.refusals]).toEqual([[7, 8], []]);
  });

  test("a PDF is seen where the provider takes one, and noted elsewhere", async () => {
    const server = await serve(provider, [look, "Seen."]);
    const takesPdfs = !/mistral|ollama/.test(provider);

    await threadOn(server.model(), { tools: [toolOf("look", () => [pdf()])] }).say([pdf()]);

    expect([server.seen[1].documents, server.refusals]).toEqual([takesPdfs ? 2 : 0, []]);
    expect(server.seen[1].text.includes("cannot view")).toBe(!takesPdfs);
  });

  test("a blind model refuses once, and then gets notes", async () => {
    const server = await serve(provider, [look, "Done.", "Done."], { blind: true });
    const { say, eventsOf } = threadOn(server.model(), { tools: [toolOf("look", () => [image()])] });

    await say([text("Look."), image()]);

    expect([answerOf(await say([image()])), server.refusals.length]).toEqual([["done", "Done."], 1]);
    expect(server.seen[2].text.match(/cannot view/g)).toHaveLength(3);
    expect(eventsOf("warning")).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("takes no images") }),
    );
  });

  test("a damaged image is left out from then on, and the others stay", async () => {
    const server = await serve(provider, [look, "Done.", "Done."]);
    const { say } = threadOn(server.model(), { tools: [toolOf("look", () => [image(btoa("no image"))])] });

    await say([text("Look."), image()]);
    await say([text("And this."), image()]);

    expect([server.seen.map(({ images }) => images), server.refusals.length]).toEqual([[1, 1, 2], 1]);
    expect(server.seen[2].text).toContain("damaged");
  });

  test("of many large images the oldest go, a few at a time, and the newest is always seen", async () => {
    let taken = 0;
    const server = await serve(provider, () => (taken < 26 ? look : "Done."));
    const shot = (number) => png(2100 + number, 760_000);
    const tools = [toolOf("look", () => [image(shot(++taken))])];

    await threadOn(server.model(), { tools }).say("Go");

    const counts = server.seen.map(({ images }) => images);
    const lastBody = JSON.stringify(server.requests.at(-1));
    expect([server.refusals, lastBody.includes(shot(26)), lastBody.includes(shot(1))]).toEqual([[], true, false]);
    expect(Math.max(...server.seen.map(({ bytes }) => bytes))).toBeLessThan(26 * 2 ** 20);
    expect(counts.filter((count, index) => count <= counts[index - 1]).length).toBeLessThanOrEqual(6);
  });
});

test("a profile that rules images out costs no refused request", async () => {
  const server = await serve("openai", ["Done."], { blind: true });

  await threadOn(server.model({ model: "o3-mini" })).say([image()]);

  expect([server.refusals, server.seen[0].text]).toEqual([[], expect.stringContaining("cannot view")]);
});

test("an image past the provider's limit is noted, and never sent", async () => {
  const server = await serve("anthropic", ["Done."]);

  await threadOn(server.model()).say([image(png(9000)), image(png(1, 4_000_000)), image()]);

  expect([server.refusals, server.seen[0].images, server.seen[0].text.match(/too large/g)?.length]).toEqual([[], 1, 2]);
});

test("a limit on images that only a refusal shows takes the oldest", async () => {
  const server = await serve("mistral-openai", () => "Done.");
  const { say } = threadOn(server.model({ model: "house-model" }));

  for (let side = 1; side <= 11; side++) await say([image(png(side))]);

  expect(server.refusals).toHaveLength(1);
  expect(JSON.stringify(server.requests.at(-1))).toContain(png(11));
});

test("a document with more pages than the window holds is left out", async () => {
  const server = await serve("anthropic", (_, { documents, calls }) => {
    if (documents > 0) return { status: 400, message: "prompt is too long: 900000 tokens > 200000 maximum" };
    return calls.length > 0 ? "Done." : look;
  });

  const result = await threadOn(server.model(), { tools: [toolOf("look", () => [pdf()])] }).say("Go");

  expect([answerOf(result), server.seen.at(-1)?.text]).toEqual([
    ["done", "Done."],
    expect.stringContaining("too large"),
  ]);
});
