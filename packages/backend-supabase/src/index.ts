export { SupabaseStorageBackend } from "./supabase-storage-backend.js";
export type { SupabaseStorageBackendOptions } from "./options.js";
