import { Client } from "@langchain/langgraph-sdk/client";
import { mutate } from "swr";

/** A link signs its user in with `#token=…`, which the browser sends to no server. */
export function takeToken(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  localStorage.setItem("token", token);
  history.replaceState(null, "", "/");
  return true;
}
takeToken();

const headers = { authorization: `Bearer ${localStorage.getItem("token")}` };

export const connection = {
  apiUrl: `${location.origin}/api/agent`,
  defaultHeaders: headers,
  callerOptions: { maxRetries: 1 },
};
export const client = new Client(connection);

export class SignedOut extends Error {}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, { ...init, headers });
  if (response.status === 401) throw new SignedOut("Your token has expired. Sign in again.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function getJson(path: string): Promise<unknown> {
  return (await request(path)).json();
}

/** Loads again all that the page shows beside the stream. */
export function refresh(): void {
  void mutate(() => true);
}

export function fileUrl(path: string): string {
  return `/api/files/content?${new URLSearchParams({ path })}`;
}

/** A plain link would not carry the token. */
export async function download(path: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(fileUrl(path))).blob());
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  URL.revokeObjectURL(href);
}

export function describeError(error: unknown): string {
  const { message } = error instanceof Error ? error : new Error(String(error));
  return error instanceof TypeError || /^Unable to connect|Failed to fetch/.test(message)
    ? "The server cannot be reached."
    : message;
}
