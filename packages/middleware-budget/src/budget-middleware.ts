import {
  checkOptions,
  defineMiddleware,
  errorResult,
  type Invocation,
  isControlFlow,
  type Middleware,
  type Runtime,
} from "@deep/core";
import { costOf, modelNameOf, usageByModelOf } from "@deep/core/kit";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { Ledger } from "./ledger.js";
import { type Breach, findBreach } from "./limits.js";
import { type BudgetOptions, DEFAULT_STOP_AFTER, DEFAULT_WARN_AFTER, optionsSchema } from "./options.js";
import { BUDGET_SPENT, repeatWarning } from "./prompt.js";
import { countRepeats } from "./repeats.js";
import { stateSchema } from "./state.js";
import { findUserBreach } from "./user-limits.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** A limit was reached, and the run is ending with `stopReason: "budget"`. */
    budget_exceeded: Breach;
    /** The model is being told that it repeats itself. */
    repeat_warning: { repeats: number };
  }
}

/** Ends a run with `stopReason: "budget"` once it has spent too much, subagents included, or goes round in circles. */
export function createBudgetMiddleware(options: BudgetOptions = {}): Middleware<typeof stateSchema> {
  checkOptions("createBudgetMiddleware", optionsSchema, options);
  const { run = {}, thread = {}, user, repeats = {} } = options;
  const { warnAfter = DEFAULT_WARN_AFTER, stopAfter = DEFAULT_STOP_AFTER, ignoreTools = [] } = repeats || {};
  const prices = new Map(Object.entries(options.prices ?? {}));
  const limitsCost = (run.maxCost ?? thread.maxCost ?? user?.maxCost) !== undefined;
  const limitsUsage = limitsCost || (run.maxTokens ?? thread.maxTokens ?? user?.maxTokens) !== undefined;
  const ledgers = new WeakMap<Invocation, Ledger>();

  function ledgerOf(runtime: Runtime): Ledger {
    const { invocation } = runtime;
    const ledger = ledgers.get(invocation) ?? new Ledger(runtime, invocation.origin && ledgers.get(invocation.origin));
    ledgers.set(invocation, ledger);
    ledger.load(runtime);
    return ledger;
  }

  /** Once one call is refused, so is every later one, in every agent of the invocation. */
  function refuses(next: "model" | "tool", ledger: Ledger, runtime: Runtime): boolean {
    return stopsAt(findBreach(next, ledger, { run, thread }), ledger, runtime);
  }

  function stopsAt(breach: Breach | undefined, ledger: Ledger, runtime: Runtime): boolean {
    if (breach && !ledger.isStopped) {
      ledger.isStopped = true;
      runtime.emit({ type: "budget_exceeded", ...breach });
    }
    return ledger.isStopped;
  }

  function countReply(reply: AIMessage, runtime: Runtime): void {
    const ledger = ledgerOf(runtime);
    const { usage_metadata: usage } = reply;
    const model = modelNameOf(reply) ?? "unknown";
    const tokens = usageByModelOf(reply)[model];
    const cost = usage && tokens && costOf(tokens, model, prices);
    ledger.add("tokens", usage?.total_tokens ?? (usage?.input_tokens ?? 0) + (usage?.output_tokens ?? 0));
    ledger.add("cost", cost ?? 0);
    if (!usage && limitsUsage) {
      ledger.warnOnce(`The model "${model}" reported no usage, so its reply was not counted.`, runtime);
    } else if (cost === undefined && limitsCost) {
      ledger.add("unpricedReplies", 1);
      ledger.warnOnce(`The model "${model}" has no price, so maxCost cannot be kept. Add it to prices.`, runtime);
    }
    save(ledger, runtime);
  }

  const repeatsIn = (messages: BaseMessage[]): number =>
    repeats ? countRepeats(messages, { warnAfter, stopAfter, ignoreTools }) : 0;

  return defineMiddleware({
    name: "budget",
    stateSchema,
    onUsage: countReply,

    beforeAgent(_state, runtime) {
      const ledger = ledgerOf(runtime);
      if (runtime.agent.depth === 0) ledger.startRun();
      return { _budgetRunId: ledger.runId };
    },

    async beforeModel({ messages }, runtime) {
      const stop = { jumpTo: "end", stopReason: "budget" } as const;
      const ledger = ledgerOf(runtime);
      if (refuses("model", ledger, runtime)) return stop;
      if (user && stopsAt(await findUserBreach(user, prices, runtime), ledger, runtime)) return stop;
      if (repeatsIn(messages) < stopAfter) return undefined;
      // This ends one agent alone: the parent of a stuck subagent can try another way.
      runtime.emit({ type: "budget_exceeded", limit: "repeats", scope: "run", spent: stopAfter, max: stopAfter });
      return stop;
    },

    async wrapModelCall(request, handler) {
      const { runtime, state } = request;
      const count = repeatsIn(state.messages);
      if (count >= warnAfter) runtime.emit({ type: "repeat_warning", repeats: count });
      const messages = count >= warnAfter && [...request.messages, new HumanMessage(repeatWarning(count))];
      const reply = await handler(messages ? { ...request, messages } : request);
      if (runtime.agent.loop === "langchain" && AIMessage.isInstance(reply)) countReply(reply, runtime);
      return reply;
    },

    async wrapToolCall(request, handler) {
      const { runtime, toolCall } = request;
      const ledger = ledgerOf(runtime);
      if (refuses("tool", ledger, runtime)) return errorResult(toolCall, BUDGET_SPENT);

      const close = (): void => {
        ledger.openToolCalls--;
        ledger.add("toolCalls", 1);
        save(ledger, runtime);
      };
      ledger.openToolCalls++;
      if (runtime.agent.depth === 0) ledger.topCalls.add(runtime);
      const result = await handler(request)
        .finally(() => ledger.topCalls.delete(runtime))
        .catch((error: unknown) => {
          // An interrupted call runs again, and is counted then.
          if (!isControlFlow(error, runtime.signal)) close();
          throw error;
        });
      close();
      return result;
    },

    afterAgent: (_state, runtime) => ledgerOf(runtime).unsaved(runtime),
  });
}

function save(ledger: Ledger, runtime: Runtime): void {
  runtime.updateState(ledger.unsaved(runtime));
  const [top] = runtime.agent.depth > 0 ? ledger.topCalls : [];
  // A save that fails ends the run by itself.
  top?.saveState(ledger.unsaved(top)).catch(() => {});
}
