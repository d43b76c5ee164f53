import { errorMessage, type Runtime } from "@deep/core";
import { copyMiddleware, isFromUser } from "@deep/core/kit";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { textOf } from "./transcript.js";

const MAX_SKILLS = 50;
const MAX_PATH_LENGTH = 1024;
const SKILL_PATH = /^.*skill\.md$/i;

const todosSchema = z.array(z.object({ content: z.string(), status: z.string() }));

/** The paths of the skills that calls in `messages` opened, after those of `earlier` summaries. */
export function skillsRead(messages: BaseMessage[], earlier: string[]): string[] {
  const paths = messages
    .flatMap((message) => (AIMessage.isInstance(message) ? (message.tool_calls ?? []) : []))
    .flatMap(({ args }): unknown[] => Object.values(args).flat())
    .filter((value): value is string => typeof value === "string" && value.length <= MAX_PATH_LENGTH)
    .filter((value) => SKILL_PATH.test(value));
  return [...new Set([...earlier, ...paths])].slice(-MAX_SKILLS);
}

/** What each middleware gives from `keepInView`. One that throws is left out, since the summary is still needed. */
export function keptInView(runtime: Runtime): string | undefined {
  const texts = runtime.agent.middleware.map((middleware) => {
    try {
      const text: unknown = copyMiddleware(middleware).keepInView?.(runtime);
      if (text === undefined || typeof text === "string") return text;
      throw new Error("It must return text or nothing, and cannot be async.");
    } catch (error) {
      runtime.emit({ type: "warning", source: middleware.name, message: `keepInView failed: ${errorMessage(error)}` });
      return undefined;
    }
  });
  return texts.filter(Boolean).join("\n\n") || undefined;
}

/** `todos` is where LangChain's planning middleware keeps the plan, as ours does. LangChain's has no `keepInView`. */
export function currentPlan(runtime: Runtime): string | undefined {
  const todos = todosSchema.safeParse(runtime.readState("todos")).data ?? [];
  return todos.map(({ content, status }) => `- [${status}] ${content}`).join("\n") || undefined;
}

/** What the user last wrote. */
export function latestRequest(messages: BaseMessage[]): string | undefined {
  const message = messages.findLast(isFromUser);
  return message && textOf(message);
}
