export { createModelCompatMiddleware, type ModelCompatOptions } from "./model-compat-middleware.js";
