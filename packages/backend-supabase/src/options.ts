import { optionKinds } from "@deep/core";
import type { BackendScope, Lock } from "@deep/core";
import { z } from "zod";

/** What a namespace or a token may depend on. */
export type Owner = Pick<BackendScope, "userId" | "threadId" | "configurable" | "mount">;

export interface SupabaseStorageBackendOptions {
  /** It must exist. */
  bucket: string;
  /** A hosted project's URL, or the URL of any Storage API, such as "http://127.0.0.1:54321/storage/v1". */
  url: string;
  /** The service key; or the public key, with `accessToken`. */
  apiKey: string;
  /** Gives the user's own JWT, so that row-level security applies. Asked before each request. Default: `apiKey`. */
  accessToken?: (owner: Owner) => string | Promise<string>;
  /** Exactly the folders that hold the files; neither the user nor the mount is added. Default: the user, the mount. */
  namespace?: readonly string[] | ((owner: Owner) => readonly (string | undefined)[]);
  /** Makes versioned writes exclusive across processes. */
  lock?: Lock;
  /** For each request. Default 60,000. */
  timeoutMs?: number;
  /** For a request that times out, or meets a network error, a 429 or a 5xx. Default 3. */
  maxRetries?: number;
}

export const optionsSchema = z.strictObject({
  // The SDK puts the name in URLs as it is.
  bucket: z.string().regex(/^(?!\.+$)[\w!.*'() &$@=;:+,-]{1,100}$/, "Expected a bucket's name"),
  url: z.url({ protocol: /^https?$/ }),
  apiKey: z.string().regex(/^[!-~]+$/, "Expected a key, with no spaces or line ends"),
  accessToken: z.function().optional(),
  namespace: z
    .union([z.array(z.string().min(1)).min(1), z.function()], "Expected folders' names, or a function")
    .optional(),
  lock: optionKinds.having("acquire", "a lock").optional(),
  timeoutMs: optionKinds.durationMs.int().positive().optional(),
  maxRetries: z.int().min(0).optional(),
});
