import { BackendError } from "@deep/core";
import { toolOf } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";
import { BACKENDS, play } from "./helpers.js";

const huge = `$& first ${"😀".repeat(50_000)} last`;
const fields = { content: huge, tool_call_id: "x" };
const spill = (result, options = {}) =>
  play([{ call: "fetch", id: "../../x" }], { tools: [toolOf("fetch", () => result)], ...options });
const savedIn = ({ files }) => Object.entries<any>(files).filter(([path]) => path.endsWith(".txt"));

test.each([
  ["text", huge],
  ["a content block", [{ type: "text", text: huge }]],
  ["a Command", new Command({ update: { messages: [new ToolMessage(fields)] } })],
  ["a Command with pairs and a plain message", new Command({ update: [["messages", { role: "tool", ...fields }]] })],
])("a huge result in %s is saved under a name of ours, and previewed", async (_, result) => {
  const { texts, state } = await spill(result);

  const [[path, { content }]] = savedIn(state);
  expect(path).toMatch(/^\/\.deep\/mine\/results\/[0-9a-f]{16}\.txt$/);
  expect(content).toBe(huge);
  expect(texts[0]).toMatch(new RegExp(`${path}.*\n\n\\$& first (😀)+\n.*left out.*\n(😀)+ last$`, "u"));
  expect(texts[0].length).toBeLessThan(3500);
});

test("images, the status, the artifact and a Command's other updates are kept", async () => {
  const image = { type: "image", mimeType: "image/png", data: "A".repeat(200_000) };
  const message = new ToolMessage({
    ...fields,
    content: [{ type: "text", text: huge }, image],
    status: "error",
    artifact: 7,
  });

  const { results, state } = await spill(new Command({ update: { messages: [message], files: { "/kept": "" } } }));

  expect(results[0]).toMatchObject({
    status: "error",
    artifact: 7,
    content: [{ text: expect.stringContaining("/.deep") }, image],
  });
  expect(state.files).toHaveProperty(["/kept"]);
});

test("if it cannot be saved it is cut, with a note and a warning", async () => {
  const backend = BACKENDS.disk();
  vi.spyOn(backend, "write").mockRejectedValue(new BackendError("unavailable", "/"));

  const { texts, events } = await spill(huge, { backend });

  expect(texts[0]).toMatch(/^This result is too long to show, and could not be saved.* last$/s);
  expect(texts[0].length).toBeLessThan(3500);
  expect(events).toMatchObject([{ type: "warning", source: "filesystem" }]);
});

test("a limit of null saves nothing", async () => {
  expect((await spill(huge, { toolTokenLimitBeforeEvict: null })).texts).toEqual([huge]);
});
