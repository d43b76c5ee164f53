export { CompositeBackend, type CompositeBackendOptions } from "./composite-backend.js";
