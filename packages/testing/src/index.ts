export { testBackend, type TestBackendOptions } from "./conformance/test-backend.js";
export { type MiddlewareRun, runMiddleware, type RunMiddlewareOptions } from "./run-middleware.js";
export {
  type RecordedRequest,
  type ScriptedCall,
  type ScriptedModel,
  scriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptStep,
} from "./scripted-model.js";
export { toolOf } from "./tool-of.js";
export { withBackend } from "./with-backend.js";
