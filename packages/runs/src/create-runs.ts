import { setMaxListeners } from "node:events";
import { checkOptions, DeepError, optionKinds } from "@deep/core";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { z } from "zod";
import { deleteThread, deleteUser } from "./erase.js";
import { watch } from "./events/watch.js";
import type { Host } from "./host.js";
import { INPUTS, parseInput } from "./input.js";
import { unloggedMessages } from "./messages.js";
import { Notices } from "./notices.js";
import { settingsFrom } from "./options.js";
import { answer, resume, send, stop } from "./requests.js";
import { configurableOf, withRunsMiddleware } from "./runs-middleware.js";
import { findThread } from "./saved-state.js";
import { openTables } from "./tables.js";
import { infoOf, listThreads, lockOrCreateThread, readThread } from "./threads.js";
import type { Runs, RunsOptions, Where } from "./types.js";
import { UsageMeter } from "./usage.js";
import { SideWork } from "./worker/side-work.js";
import { Worker } from "./worker/worker.js";

/** Under the 30 seconds that most platforms allow between SIGTERM and SIGKILL. */
const CLOSE_TIMEOUT_MS = 25_000;

const closeSchema = z.strictObject({ timeoutMs: optionKinds.durationMs.optional() });

/**
 * Makes this process a worker for an agent's runs, until `close`. Any number of processes may do so on one storage, all
 * with the same agent. Throws `invalid_options`, or `unsupported_format` for the tables of a newer version.
 */
export async function createRuns(options: RunsOptions): Promise<Runs> {
  const host = await openHost(options);
  const { agent, database, limits, meter } = host;
  // If a tool is the first to need the runs, LangGraph would take each of them for a subgraph of that tool's run.
  const worker: Worker = AsyncLocalStorageProviderSingleton.getInstance().run(undefined, () => new Worker(host));
  let closing: Promise<void> | undefined;

  function accept<Value>(what: string, schema: z.ZodType<Value>, value: unknown): Value {
    if (database.signal.aborted) throw new DeepError("runs_closed", "This worker has been closed. Try another.");
    return parseInput(what, schema, value);
  }
  const acceptWhere = (where: Where): Where => accept("thread", INPUTS.where, where);

  /** Also gives its row to a thread that only the checkpointer knows. */
  async function open(given: Where): Promise<Where> {
    const where = acceptWhere(given);
    await findThread(host, where);
    return where;
  }

  return {
    agent,
    configOf: async (where) => host.configOf(acceptWhere(where)),
    async create(given) {
      const where = await open(given);
      return infoOf(await database.transaction((each) => lockOrCreateThread(each, where, limits.maxThreadsPerUser)));
    },
    async send(where, message, sendOptions = {}) {
      const content = accept("message", INPUTS.message, message);
      const checked = accept("options of send", INPUTS.send, sendOptions);
      return send(host, await open(where), content, checked);
    },
    answer: async (where, interruptId, value) => answer(host, await open(where), interruptId, value),
    stop: async (where) => stop(host, await open(where)),
    resume: async (where) => resume(host, await open(where)),
    async get(where) {
      const thread = await findThread(host, acceptWhere(where));
      return thread && thread.status !== "deleting" ? infoOf(thread) : undefined;
    },
    async unlogged(where) {
      const thread = await readThread(database, acceptWhere(where));
      return thread && thread.status !== "deleting" ? unloggedMessages(database, thread) : [];
    },
    watch: (where, from = {}) => watch(host, acceptWhere(where), accept("options of watch", INPUTS.watch, from)),
    list: async (query) => (await listThreads(database, accept("query", INPUTS.list, query))).map(infoOf),
    usage: async (query) => meter.read(accept("query", INPUTS.usage, query)),
    deleteThread: async (where) => deleteThread(host, acceptWhere(where)),
    deleteUser: async (userId) => deleteUser(host, accept("user's id", INPUTS.userId, userId)),
    async close(closeOptions = {}) {
      checkOptions("close", closeSchema, closeOptions);
      await (closing ??= worker.close(closeOptions.timeoutMs ?? CLOSE_TIMEOUT_MS).then(() => database.close()));
    },
  };
}

async function openHost(options: RunsOptions): Promise<Host> {
  const settings = settingsFrom(options);
  const { storage, context } = settings;
  const notices = new Notices();
  const connection = await storage.connectWorker(notices.deliver);
  // Each watcher listens to it.
  setMaxListeners(0, connection.signal);
  try {
    const database = await openTables(connection, storage.lock);
    const meter = new UsageMeter(database, settings);
    const sideWork = new SideWork();
    return {
      ...settings,
      agent: withRunsMiddleware(settings.agent, database, meter),
      database,
      notices,
      meter,
      sideWork,
      configOf: async (where) => ({
        configurable: configurableOf(where, meter, sideWork),
        ...(context && { context: await context({ ...where }) }),
      }),
    };
  } catch (error) {
    connection.close();
    throw error;
  }
}
