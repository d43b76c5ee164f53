export { createAgent } from "./agent/create-agent.js";
export { createToolCallTransformer } from "./agent/tool-call-stream.js";
export type { Agent, AgentInput, AgentOptions, AgentResult, AgentRunStream, Exactly } from "./agent/types.js";
export { withThread } from "./agent/with-thread.js";

export { deriveAgent } from "./children/derive-agent.js";
export { answerOf, mergeBack } from "./children/outcome.js";
export type { ChildOptions } from "./children/types.js";
export { isDeepAgent } from "./langgraph/agent-graph.js";

export { defineMiddleware } from "./middleware/define-middleware.js";
export { runtimeOf } from "./middleware/runtime.js";
export { appendSystemPrompt } from "./middleware/system-prompt.js";
export type {
  AgentInfo,
  ChatModel,
  Hooks,
  Invocation,
  Middleware,
  ModelRequest,
  Runtime,
  ThreadRecords,
  Tool,
  ToolCallRequest,
  ToolResult,
} from "./middleware/types.js";
export type { AgentEvent, AgentEvents, EmittedEvent } from "./events.js";

export type { BuiltInState, StopReason, StopReasons, Usage } from "./state/built-in.js";
export type { ModelUsage } from "./state/usage-by-model.js";
export { filesSchema } from "./state/files.js";
export { type GrowingValue, growingValue } from "./state/growing-value.js";

export { type DefinedTool, defineTool, tidyToolCall } from "./tools/define-tool.js";
export type { CallPreview } from "./tools/preview.js";
export { errorResult } from "./tools/results.js";
export type { PathAccess } from "./tools/schedule.js";

export { classifyModelError, type ModelErrorInfo } from "./model/classify-error.js";
export { classifyReply, isCutOff, type ReplyEnding } from "./model/classify-reply.js";
export { withToolCalls } from "./model/edit-calls.js";
export { unwrapModel } from "./langgraph/unwrap-model.js";

export { backendFor } from "./backend/bind.js";
export { createFileRecord, type FileRecord, fileRecordBytes } from "./backend/file-record.js";
export { INTERNAL_ROOT, internalDirectory, saveInternalFile } from "./backend/internal-files.js";
export { encodeName, isWithin, normalizePath, parentPaths } from "./backend/paths.js";
export type {
  Backend,
  BackendOption,
  BackendScope,
  ByteRange,
  CallOptions,
  CommandResult,
  Entry,
  GrepQuery,
  Job,
  JobEnding,
  Match,
} from "./backend/protocol.js";
export { withWriteLock } from "./backend/write-lock.js";
export { decodeText, detectTextFormat, encodeText, type TextFormat } from "./backend/text.js";

export { BackendError, type BackendErrorCode, DeepError, errorMessage, isControlFlow } from "./errors.js";
export { checkOptions, optionKinds } from "./options.js";
export { createLocalLock, type Lease, type Lock } from "./lock.js";
