import { createHash } from "node:crypto";
import { isObject } from "./checks.js";
import { parseOr } from "./wire.js";

/** The same for values that differ only in the order of their keys. */
export function digest(value: unknown): string {
  const sorted = (_: string, field: unknown): unknown =>
    isObject(field) ? Object.fromEntries(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1))) : field;
  return createHash("sha256")
    .update(JSON.stringify([value], sorted))
    .digest("hex")
    .slice(0, 16);
}

/** A signature carries its own claims, so any server of the same issuer can check it, as after a restart. */
export function sign(issuer: string, claims: Record<string, string> = {}): string {
  const unique = { ...claims, nonce: crypto.randomUUID().slice(0, 8) };
  return Buffer.from(JSON.stringify({ claims: unique, seal: digest([issuer, unique]) })).toString("base64");
}

/** The claims of a signature, unless it is another issuer's or was changed. */
export function verify(issuer: string, signature: string): Record<string, unknown> | undefined {
  const bytes = Buffer.from(signature, "base64");
  // Decoding stops at the padding, which would let two signatures that were joined pass as the first.
  if (bytes.toString("base64") !== signature) return undefined;
  const parsed = parseOr(bytes.toString(), undefined);
  if (!isObject(parsed) || !isObject(parsed.claims)) return undefined;
  return parsed.seal === digest([issuer, parsed.claims]) ? parsed.claims : undefined;
}
