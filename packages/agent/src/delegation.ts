import { DeepError, type Hooks, type Middleware } from "@deep/core";
import { copyMiddleware } from "@deep/core/kit";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { type RemoteSubAgent, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { createSubAgentMiddleware, type SubAgentOptions } from "@deep/middleware-subagents";
import { toModel } from "./load-model.js";
import { type DeepAgentOptions, isList, type SubAgent, type SubAgentsOption } from "./options.js";

/** Listed, so that `process` is declared and roles and rules can name it. */
const ALL_TOOLS = [
  "ls",
  "read_file",
  "write_file",
  "edit_file",
  "delete",
  "glob",
  "grep",
  "execute",
  "process",
] as const;

/** The file tools for the agent at the end of `lineage`, under the permissions of every agent above it too. */
export function createFiles(
  { filesystem, permissions, excludeTools }: DeepAgentOptions,
  lineage: SubAgent[],
): Middleware {
  const own = filesystem || {};
  const lacksShell = ({ tools }: SubAgent): boolean =>
    (tools?.length === 0 || tools?.some((tool) => typeof tool === "string") === true) && !tools.includes("execute");
  // Permissions cannot hold beside a shell, so the middleware must know when the agent has none.
  const hasShell = !excludeTools?.includes("execute") && !lineage.some(lacksShell);
  const lists = [permissions, ...lineage.map((role) => role.permissions)].filter((rules) => rules !== undefined);
  const chosen = own.tools ?? ALL_TOOLS;
  // With no `execute` to start a job, `process` would have nothing to look at.
  const unwanted = lists.length > 0 ? "execute" : "process";
  const tools = hasShell ? chosen : chosen.filter((name) => name !== unwanted);
  const files = createFilesystemMiddleware({ ...own, tools, permissions: lists });
  return excludeTools?.includes("execute") ? withoutShellFacts(files) : files;
}

/** The tool filter comes later in the stack, by when the prompt would already describe the shell. */
function withoutShellFacts(files: Middleware & Hooks): Middleware & Hooks {
  return {
    ...files,
    wrapModelCall(request, handler) {
      const filtered = { ...request, tools: request.tools.filter(({ name }) => name !== "execute") };
      return files.wrapModelCall?.(filtered, handler) ?? handler(filtered);
    },
  };
}

export function createDelegation(
  options: DeepAgentOptions,
  { ownsFiles }: { ownsFiles: boolean },
): Middleware | undefined {
  if (options.subagents === false) return undefined;
  const { subagents: all = [], defaultModel, ...rest } = subagentsOption(options);
  const subagents = all
    .filter((each) => !isBackground(each))
    .map((each) => ("model" in each && each.model ? { ...each, model: toModel(each.model) } : each));
  if (subagents.length === 0 && rest.generalPurposeAgent === false) return undefined;
  return createSubAgentMiddleware({
    ...rest,
    // No model is a name any more.
    subagents: subagents as SubAgentOptions["subagents"],
    defaultModel: defaultModel === undefined ? undefined : toModel(defaultModel),
    // The roles are those that were given above.
    adaptStack: (inherited, lineage) => adaptStack(inherited, lineage as SubAgent[], { options, ownsFiles }),
  });
}

export function createBackgroundTasks(options: DeepAgentOptions): Middleware | undefined {
  const { asyncSubagents = {} } = options;
  const listed = subagentsOption(options).subagents?.filter(isBackground) ?? [];
  const subagents = asyncSubagents ? [...listed, ...(asyncSubagents.subagents ?? [])] : [];
  return subagents.length > 0 ? createAsyncSubAgentMiddleware({ ...asyncSubagents, subagents }) : undefined;
}

function subagentsOption({ subagents }: DeepAgentOptions): SubAgentsOption {
  return isList(subagents) ? { subagents } : subagents || {};
}

function isBackground(subagent: object): subagent is RemoteSubAgent {
  return "graphId" in Object(subagent);
}

/** Turns a role's `permissions`, `skills` and `interruptOn` into middleware. */
function adaptStack(
  inherited: Middleware[],
  lineage: SubAgent[],
  { options, ownsFiles }: { options: DeepAgentOptions; ownsFiles: boolean },
): Middleware[] {
  const { permissions, skills, interruptOn = {} } = lineage.at(-1) ?? {};
  let stack = inherited;
  if (permissions) {
    // The new file tools would take the place of a role's own, and lift its rules.
    const isReplacedAbove = lineage
      .slice(0, -1)
      .some((role) => role.middleware?.some(({ name }) => name === "filesystem"));
    if (!ownsFiles || isReplacedAbove)
      throw new DeepError("invalid_options", 'Its `permissions` need the built-in "filesystem" middleware.');
    stack = stack.map((each) => (each.name === "filesystem" ? createFiles(options, lineage) : each));
  }
  if (skills) {
    stack = [createSkillsMiddleware({ sources: skills }), ...stack.filter(({ name }) => name !== "skills")];
  }
  if (!Object.values(interruptOn).some(Boolean)) return stack;
  // Nobody wants to be asked the same thing twice.
  const askedAbove = [options, ...lineage.slice(0, -1)].map((agent) => agent.interruptOn ?? {});
  // What a user allows for good in one agent's role must not hold in another agent's role of that name.
  const name = ["approval", lineage.length, options.name].filter(Boolean).join("-");
  return [...stack, createApprovalMiddleware({ ...options.approval, interruptOn, askedAbove, name })];
}

/** Where only roles have rules, the thread still needs a place for the approvals that they are to remember. */
export function createApprovalState(options: DeepAgentOptions): Middleware[] {
  const hasRules = subagentsOption(options).subagents?.some((role) => "interruptOn" in Object(role));
  if (options.interruptOn || !hasRules) return [];
  const gate: Middleware & Hooks = createApprovalMiddleware({ interruptOn: {}, name: "approval-state" });
  // With nothing to review, a turn needs no step for that.
  return [copyMiddleware(gate, { afterModel: undefined, inherit: false })];
}
