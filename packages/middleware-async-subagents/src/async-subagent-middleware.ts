import { appendSystemPrompt, DeepError, defineMiddleware, errorMessage, type Middleware, type Tool } from "@deep/core";
import { copyMiddleware } from "@deep/core/kit";
import { HumanMessage } from "@langchain/core/messages";
import { InProcessRunner } from "./in-process-runner.js";
import { LiveRuns } from "./live-runs.js";
import { type AsyncSubAgentOptions, checkAsyncOptions } from "./options.js";
import { news, SYSTEM_PROMPT } from "./prompt.js";
import { RemoteRunner } from "./remote-runner.js";
import { stateSchema } from "./state.js";
import { TaskBoard } from "./task-board.js";
import { createTools, type TaskTool } from "./tools.js";

/** The key under which the middleware carries its runners, for `asyncTasksOf`. */
export const RUNNERS = Symbol.for("deep.async-subagents.runners");

/** Lets the model start tasks that go on after its turn, and tells it when one ends or waits for a person. */
export function createAsyncSubAgentMiddleware(
  options: AsyncSubAgentOptions,
): Middleware<typeof stateSchema, Middleware["contextSchema"], readonly (Tool | TaskTool)[]> {
  checkAsyncOptions(options);
  const { subagents, requestTimeoutMs = 10_000 } = options;
  const live = new LiveRuns(options);
  const runners = new Map(
    subagents.map((each) => [
      each.name,
      "graphId" in each ? new RemoteRunner(each, requestTimeoutMs) : new InProcessRunner(each, live),
    ]),
  );

  const middleware = defineMiddleware({
    name: "async-subagents",
    // A subagent's state ends with its task, and nobody could follow what it had started.
    inherit: false,
    stateSchema,
    tools: createTools(options, runners),
    onBuild(agent, warn) {
      for (const [name, runner] of runners) {
        const trial = { warn: (message: string) => warn(`Subagent "${name}": ${message}`) };
        try {
          if (runner instanceof InProcessRunner) runner.build({ agent }, trial);
        } catch (cause) {
          const message = `The subagent "${name}" cannot be built. ${errorMessage(cause)}`;
          throw new DeepError("invalid_options", message, { cause });
        }
      }
    },
    async beforeModel(_, runtime) {
      const looks = (await new TaskBoard(runners, runtime).lookAround()).filter(({ isNews }) => isNews);
      if (looks.length === 0) return undefined;
      // At the end of the log, and for good, so that all before it stays cached.
      const notice = new HumanMessage({ content: news(looks), additional_kwargs: { lc_source: "async_subagents" } });
      return { messages: [notice] };
    },
    wrapModelCall(request, handler) {
      const isOffered = request.tools.some(({ name }) => name === "start_async_task");
      return handler(isOffered ? appendSystemPrompt(request, SYSTEM_PROMPT) : request);
    },
    async onErase(owner) {
      const ofRoles = subagents.flatMap((role) => ("graphId" in role ? [] : (role.middleware ?? [])));
      for (const each of ofRoles) await copyMiddleware(each).onErase?.(owner);
    },
  });
  return Object.assign(middleware, { [RUNNERS]: runners });
}
