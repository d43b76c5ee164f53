import { createAgent, defineMiddleware } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { collect, fail } from "./helpers.js";

afterEach(() => void vi.restoreAllMocks());

describe("events", () => {
  const warning = { type: "warning", source: "test", message: "Careful." } as const;
  const warn = defineMiddleware({ name: "warn", beforeAgent: (_, { emit }) => emit(warning) });
  const model = scriptedModel(() => "Done.");

  test("reach onEvent, middleware and the custom stream, and are printed only when nobody listens", async () => {
    const print = vi.spyOn(console, "warn").mockImplementation(() => {});
    const [onEvent, inMiddleware] = [vi.fn(), vi.fn()];

    await createAgent({ model, middleware: [warn, { name: "log", onEvent: inMiddleware }], onEvent }).invoke({
      messages: "Go",
    });
    const streamed = await collect(
      createAgent({ model, middleware: [warn] }).stream({ messages: "Go" }, { streamMode: "custom" }),
    );
    expect([onEvent.mock.calls[0][0], inMiddleware.mock.calls[0][0], ...streamed]).toMatchObject([
      warning,
      warning,
      warning,
    ]);
    expect(print).not.toHaveBeenCalled();

    await createAgent({ model, middleware: [warn] }).invoke({ messages: "Go" });
    expect(print.mock.calls).toEqual([["[deep] test: Careful."]]);
  });

  test("of a subagent reach its parent's listener, and a listener that fails stops nothing", async () => {
    vi.spyOn(console, "warn").mockImplementation(() => {});
    const onEvent = vi.fn(fail);
    const child = createAgent({ name: "child", model, middleware: [warn] });
    const parent = createAgent({
      model: scriptedModel([{ call: "ask" }, "Done."]),
      tools: [toolOf("ask", () => child.invoke({ messages: "Go" }))],
      onEvent,
    });

    expect((await parent.invoke({ messages: "Go" })).stopReason).toBe("done");
    expect(onEvent.mock.calls).toMatchObject([[{ ...warning, agent: "child" }]]);
  });
});
