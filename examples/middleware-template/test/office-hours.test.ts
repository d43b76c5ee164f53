import { runMiddleware, toolOf } from "@deep/testing";
import { expect, test } from "vitest";
import { createOfficeHoursMiddleware } from "../src/index.js";

test.each([
  [true, "ok"],
  [false, "deploy must wait until the office opens."],
])("with the office open (%s), a deploy gives %j", async (isOpen, text) => {
  const middleware = createOfficeHoursMiddleware({ tools: ["deploy"], isOpen: () => isOpen });

  const { result, toolResults } = await runMiddleware(middleware, {
    tools: [toolOf("deploy")],
    script: [{ call: "deploy" }],
  });

  expect(toolResults[0].text).toBe(text);
  expect(result.replyCount).toBe(2);
});
