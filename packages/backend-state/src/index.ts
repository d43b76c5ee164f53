export { StateBackend } from "./state-backend.js";
