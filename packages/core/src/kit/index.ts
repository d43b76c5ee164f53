export { describeModel, type ModelDescription } from "./describe-model.js";
export { isMediaBlock, isMediaRefusal, moveMediaAfterResults } from "./media.js";
export { blocksOf, isFromUser, plainReply, renameCalls, withFields } from "./messages.js";
export { pairToolCalls } from "./pair-tool-calls.js";
export { fieldsOf, isRecord } from "../fields-of.js";
export { originalError } from "../langgraph/agent-errors.js";
export { copyMiddleware } from "../middleware/copy-middleware.js";
export { type JsonSchema, mapSubschemas, withoutReferences } from "../tools/json-schema.js";
