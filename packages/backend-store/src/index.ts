export { StoreBackend, type StoreBackendOptions } from "./store-backend.js";
