import { type BackendScope, DeepError } from "@deep/core";
import { encodeLabel, liveState } from "@deep/core/kit";
import { getConfig } from "@langchain/langgraph";

/** What a namespace may depend on. */
export type Owner = Pick<BackendScope, "userId" | "threadId" | "configurable" | "mount"> &
  Partial<Pick<BackendScope, "readState">>;

/** What a `namespace` function gets. */
export interface NamespaceContext extends Omit<Owner, "readState"> {
  config: { configurable: Owner["configurable"]; metadata: Readonly<Record<string, unknown>> };
  /** Read it by key. Outside a run, it is empty. */
  state: Readonly<Record<string, unknown>>;
  /** The `assistant_id` that LangGraph's server gives a run. */
  assistantId: string | undefined;
}

export type NamespaceOption = readonly string[] | ((context: NamespaceContext) => readonly (string | undefined)[]);

/** The labels under which deepagents can have stored files. They must stay as they are. None has the `=` of an encoded one. */
const PLAIN_LABEL = /^[\w@+~-]+$/;

export function resolveNamespace(option: NamespaceOption | undefined, owner: Owner): string[] {
  if (!option) {
    if (owner.userId !== undefined) return ["deep-files", encodeLabel(owner.userId), encodeLabel(owner.mount)];
    const fixes = "Pass `configurable.user_id` with the run, or give the StoreBackend a `namespace` for all to share.";
    throw new DeepError("invalid_options", `A StoreBackend keeps users apart, and there is no user. ${fixes}`);
  }
  const labels = typeof option === "function" ? option(contextOf(owner)) : option;
  if (!Array.isArray(labels) || labels.length === 0 || !labels.every((label) => typeof label === "string")) {
    const message = `The StoreBackend's \`namespace\` gave ${JSON.stringify(labels)}, not a list of strings.`;
    throw new DeepError("invalid_options", `${message} If it needs the user, pass \`configurable.user_id\`.`);
  }
  return labels.map((label) => (PLAIN_LABEL.test(label) ? label : encodeLabel(label)));
}

function contextOf({ readState, ...owner }: Owner): NamespaceContext {
  const { configurable } = owner;
  // `forUser` may be called inside someone else's run, whose metadata must not choose the files.
  const metadata = (readState && getConfig()?.metadata) ?? {};
  const ids = [metadata, configurable].flatMap((each) => [each.assistant_id, each.assistantId]);
  const assistantId = ids.find((id): id is string => typeof id === "string" && id !== "");
  return {
    ...owner,
    config: { configurable, metadata },
    state: readState ? liveState({ readState }) : {},
    assistantId,
  };
}
