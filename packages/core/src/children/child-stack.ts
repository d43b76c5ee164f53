import { DeepError } from "../errors.js";
import { copyMiddleware } from "../middleware/copy-middleware.js";
import type { Middleware } from "../middleware/types.js";
import { isCallLimit, isReplaceable, kindOf, withOwnCounts } from "./langchain-namesakes.js";
import type { ChildOptions, Parent } from "./types.js";

type StackOptions = Pick<ChildOptions, "startedBy" | "middleware" | "innermost" | "adaptInherited" | "trial">;

/** The parent's middleware in its order, with the child's own in the place of the one that starts it. */
export function stackOf(parent: Parent, options: StackOptions): Middleware[] {
  const { startedBy, middleware: given = [], innermost = [], adaptInherited, trial } = options;
  const inherited = parent.middleware.filter(({ inherit }) => inherit !== false);
  const isReplaced = (each: Middleware): boolean =>
    isReplaceable(each) && given.some((own) => kindOf(own) === kindOf(each) && own !== each && !own.isDefault);
  const kept = (adaptInherited?.([...inherited]) ?? inherited).filter((each) => !isReplaced(each));

  const own = given.flatMap((middleware) => {
    if (!kept.some(({ name }) => name === middleware.name)) return [middleware];
    if (inherited.includes(middleware) || middleware.isDefault) return [];
    return [renameOnClash(middleware, (parent.depth ?? 0) + 1)];
  });

  const starter = parent.middleware.find(({ tools = [] }) => startedBy && tools.includes(startedBy));
  const inner = starter ? parent.middleware.slice(parent.middleware.indexOf(starter) + 1) : [];
  const split = kept.findIndex(({ name }) => inner.some((each) => each.name === name));

  /** Keeps what the parent's build has warned of from being said again, and waives a need for the starter. */
  function forChild(middleware: Middleware): Middleware {
    const { name, onBuild, requires } = copyMiddleware(middleware);
    if (!onBuild && !requires) return middleware;
    const warn = trial && !inherited.some((each) => each.name === name) ? trial.warn : () => {};
    return copyMiddleware(middleware, {
      requires: requires?.filter((required) => required !== starter?.name),
      // A trial is part of the parent's build, where these hooks may not have had their own turn yet.
      onBuild: trial && inherited.includes(middleware) ? undefined : (agent) => onBuild?.(agent, warn),
    });
  }
  return [...kept.toSpliced(split < 0 ? kept.length : split, 0, ...own), ...innermost].map(forChild);
}

/** What becomes of a child's middleware when it inherits another of the same name, which always stays. */
function renameOnClash(middleware: Middleware, depth: number): Middleware {
  const { name, tools = [], stateSchema } = middleware;
  const renamed = copyMiddleware(middleware, { name: `${name}-${depth}` });
  if (isCallLimit(middleware)) return withOwnCounts(renamed);
  if (tools.length === 0 && !stateSchema) return renamed;
  // Leaving it out would drop its options, and they may be guards.
  const fix = "Give it another name, or with createDeepAgent use a role's `permissions`, `interruptOn` and `skills`.";
  throw new DeepError("invalid_options", `Its own "${name}" clashes with one that it inherits. ${fix}`);
}
