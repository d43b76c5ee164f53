import { Refusal } from "../refusal.js";

/**
 * A browser sends a user's cookies along with a request that another site's page makes. It also says where the request
 * came from, which no page can forge. A client that says nothing of that is not a browser, and has only its own cookies.
 */
export function checkOrigin({ method, headers, url }: Request, allowedOrigins: readonly string[]): void {
  const origin = headers.get("origin");
  if (method === "GET" || (origin !== null && allowedOrigins.includes(origin))) return;

  // Browsers leave this header out for a plain http: address other than localhost.
  const site = headers.get("sec-fetch-site");
  const host = headers.get("host") ?? new URL(url).host;
  const isOwn = site === null ? origin === null || hostOf(origin) === host : site === "same-origin";
  if (!isOwn) throw new Refusal(403, "Requests from this page's origin are refused. It is not in `allowedOrigins`.");
}

function hostOf(origin: string): string | undefined {
  return URL.canParse(origin) ? new URL(origin).host : undefined;
}

/** The headers that let a page on an allowed origin send this request and read its answer. */
export function corsHeaders({ method, headers }: Request, allowedOrigins: readonly string[]): Record<string, string> {
  const origin = headers.get("origin");
  if (origin === null || !allowedOrigins.includes(origin)) return {};
  return {
    "access-control-allow-origin": origin,
    "access-control-allow-credentials": "true",
    "access-control-expose-headers": "retry-after",
    ...(method === "OPTIONS" && {
      "access-control-allow-methods": "GET, POST, DELETE",
      "access-control-allow-headers": headers.get("access-control-request-headers") ?? "",
      "access-control-max-age": "600",
    }),
  };
}
