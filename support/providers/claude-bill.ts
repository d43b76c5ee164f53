import { createHash } from "node:crypto";
import type { ClaudeBody } from "./claude.js";
import { blocksOf } from "./wire.js";

/** In units of one input token. */
const PRICES = { input: 1, cacheWrite: 1.25, cacheRead: 0.1, output: 5 };
const MIN_CACHED_TOKENS = 1024;
const LOOK_BACK_BLOCKS = 20;
const TTL_MS = 300_000;

export type Tokens = Record<keyof typeof PRICES, number>;

/** All of a request up to the end of one of its blocks. */
interface Prefix {
  hash: string;
  tokens: number;
  isBreakpoint: boolean;
}

/** What Anthropic bills under its rules for the five-minute cache, at four characters a token. It reads `Date.now`. */
export class ClaudeBill {
  /** One for each request. */
  readonly lines: Tokens[] = [];
  readonly #lastUses = new Map<string, number>();

  add(body: object, outputTokens: number): Tokens {
    // The stand-in has accepted it as one.
    const prefixes = prefixesOf(body as ClaudeBody);
    const now = Date.now();
    const isCached = ({ hash }: Prefix): boolean => now - (this.#lastUses.get(hash) ?? -Infinity) < TTL_MS;
    const breakpoints = prefixes.filter(({ isBreakpoint, tokens }) => isBreakpoint && tokens >= MIN_CACHED_TOKENS);
    const hits = breakpoints.flatMap((breakpoint) => {
      const end = prefixes.indexOf(breakpoint) + 1;
      return prefixes.slice(Math.max(0, end - LOOK_BACK_BLOCKS), end).findLast(isCached) ?? [];
    });
    for (const { hash } of [...hits, ...breakpoints]) this.#lastUses.set(hash, now);

    const cacheRead = Math.max(0, ...hits.map(({ tokens }) => tokens));
    const cacheWrite = (breakpoints.at(-1)?.tokens ?? 0) - cacheRead;
    const input = (prefixes.at(-1)?.tokens ?? 0) - cacheRead - cacheWrite;
    const line = { input, cacheWrite, cacheRead, output: outputTokens };
    this.lines.push(line);
    return line;
  }

  get total(): number {
    return this.lines.reduce((sum, line) => sum + priceOf(line), 0);
  }
}

export function priceOf({ input, cacheWrite, cacheRead, output }: Tokens): number {
  return input * PRICES.input + cacheWrite * PRICES.cacheWrite + cacheRead * PRICES.cacheRead + output * PRICES.output;
}

/** The order is tools, system, messages. A change to the choice of tool or to thinking costs the messages' cache. */
function prefixesOf(body: ClaudeBody & { cache_control?: unknown }): Prefix[] {
  const settings = JSON.stringify([body.tool_choice, body.thinking]);
  const blocks: [place: string, block: object][] = [
    ...(body.tools ?? []).map((tool): [string, object] => ["tool", tool]),
    ...blocksOf(body.system).map((block): [string, object] => ["system", block]),
    ...body.messages.flatMap(({ role, content }) =>
      blocksOf(content).map((block): [string, object] => [role + settings, block]),
    ),
  ];
  const hash = createHash("sha256").update(body.model ?? "");
  let tokens = 0;
  return blocks.map(([place, block], index) => {
    let isBreakpoint = index === blocks.length - 1 && body.cache_control != null;
    const json = JSON.stringify(block, (key, value: unknown) => {
      if (key !== "cache_control") return value;
      isBreakpoint ||= value != null;
      return undefined;
    });
    tokens += Math.ceil(json.length / 4);
    return {
      hash: hash
        .update(place + json)
        .copy()
        .digest("hex"),
      tokens,
      isBreakpoint,
    };
  });
}
