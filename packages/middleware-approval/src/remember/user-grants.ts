import type { Runtime } from "@deep/core";
import { encodeLabel, withTimeLimit } from "@deep/core/kit";
import type { AlwaysOffer } from "../types.js";

const VERSION = 1;
const MAX_GRANTS = 1000;
const STORE_TIMEOUT_MS = 30_000;

/** What an item holds, so that a program can list a user's grants. The key alone decides what is allowed. */
interface UserGrant extends Pick<AlwaysOffer, "covers" | "description"> {
  agent: string;
  gate: string;
  tool: string;
}

export async function hasUserGrant({ store, userId, signal }: Runtime, key: string): Promise<boolean> {
  if (!store || !userId) return false;
  const item = await withTimeLimit({ timeoutMs: STORE_TIMEOUT_MS, signal }, () => store.get(namespaceOf(userId), key));
  return item?.value.version === VERSION;
}

/** Past the limit, the oldest is forgotten, and so asked about again. */
export async function addUserGrant({ store, userId, signal }: Runtime, key: string, grant: UserGrant): Promise<void> {
  if (!store || !userId) throw new Error("There is no store, or no user_id.");
  const namespace = namespaceOf(userId);
  await withTimeLimit({ timeoutMs: STORE_TIMEOUT_MS, signal }, async () => {
    await store.put(namespace, key, { version: VERSION, ...grant }, false);
    const items = await store.search(namespace, { limit: 2 * MAX_GRANTS });
    const others = items.filter((item) => item.key !== key).sort((a, b) => Number(b.updatedAt) - Number(a.updatedAt));
    await Promise.all(others.slice(MAX_GRANTS - 1).map((item) => store.delete(namespace, item.key)));
  });
}

/** Some stores match a namespace by its leading text. The last label ends the user's. */
function namespaceOf(userId: string): string[] {
  return ["deep-approval", encodeLabel(userId), "remembered"];
}
