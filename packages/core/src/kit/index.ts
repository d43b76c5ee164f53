export { describeModel, type ModelDescription } from "./describe-model.js";
export { isMediaBlock, isMediaRefusal, moveMediaAfterResults } from "./media.js";
export { blocksOf, plainReply, renameCalls, withFields } from "./messages.js";
export { pairToolCalls } from "./pair-tool-calls.js";
export { fieldsOf, isRecord } from "../fields-of.js";
