import type { Rule } from "../rule.js";
import { speaks } from "../target.js";
import { nameOf } from "../tool-specs.js";

/** A model that thinks cannot be made to call a tool. Offering it that tool alone comes nearest. */
export const freeToolChoice: Rule = {
  name: "free-tool-choice",
  appliesTo: () => false,
  refusal: /tool_choice.{0,60}not supported|tool_choice forces|not currently support 'tool_choice'/i,
  warning: "The model cannot be made to call a tool, so it may now answer in text",
  request(request) {
    const { toolChoice = "auto", tools } = request;
    if (toolChoice === "auto" || toolChoice === "none") return request;
    const isChosen = (name: string | undefined): boolean =>
      toolChoice === "required" || name === toolChoice.function.name;
    return { ...request, tools: tools.filter((tool) => isChosen(nameOf(tool))), toolChoice: undefined };
  },
};

/** `toolChoice` is written as OpenAI writes it. These clients want "any", or the tool's bare name. */
export const toolChoiceForm: Rule = {
  name: "tool-choice-form",
  appliesTo: speaks("anthropic", "bedrock", "google-genai"),
  request(request) {
    const { toolChoice, modelSettings } = request;
    if (toolChoice !== "required" && typeof toolChoice !== "object") return request;
    const tool_choice = toolChoice === "required" ? "any" : toolChoice.function.name;
    return { ...request, toolChoice: undefined, modelSettings: { ...modelSettings, tool_choice } };
  },
};
