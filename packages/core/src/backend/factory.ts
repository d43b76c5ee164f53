import { DeepError } from "../errors.js";
import type { Runtime } from "../middleware/types.js";
import { optionKinds } from "../options.js";
import type { Backend } from "./protocol.js";

type Factory = (runtime: Runtime) => Backend;

const factoryIds = new WeakMap<Factory, string>();

/** Set only while a factory runs, which it does synchronously. */
let making: { owner: unknown[]; count: number } | undefined;

/** Calls the function that was given as `backend`. Throws `invalid_options` unless it gives a backend. */
export function callFactory(factory: Factory, runtime: Runtime): Backend {
  const id = factoryIds.get(factory) ?? crypto.randomUUID();
  factoryIds.set(factory, id);
  const outer = making;
  making = { owner: [id, runtime.userId, runtime.threadId ?? runtime.invocation.id], count: 0 };
  try {
    const backend = factory(runtime);
    const [issue] = optionKinds.backendInstance.safeParse(backend).error?.issues ?? [];
    if (!issue) return backend;
    const problem = backend instanceof Promise ? "It must not be async: make the backend beforehand." : issue.message;
    throw new DeepError("invalid_options", `The \`backend\` function gave no backend. ${problem}`);
  } finally {
    making = outer;
  }
}

/**
 * For a backend's constructor. A `backend` function makes a new backend for every call, so one with scratch storage would
 * forget what it was just given. Inside such a function, this gives a key for that storage, which is the same each time
 * for one user and thread in this process. Each use gives another key. Elsewhere it gives `undefined`.
 */
export function scratchKey(): string | undefined {
  return making && JSON.stringify([...making.owner, making.count++]);
}
