import { setImmediate } from "node:timers/promises";
import { styleText } from "node:util";
import { createLocalLock } from "@deep/core";

type Style = Parameters<typeof styleText>[0];

const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };
const MAX_TURN_WAIT_MS = 86_400_000;

/** The output. It has colour only on a terminal, and no text from a model or a command can move the cursor. */
export class Screen {
  readonly #output: NodeJS.WriteStream;
  readonly #turns = createLocalLock();
  #isMidLine = false;
  #held: string[] | undefined;

  constructor(output: NodeJS.WriteStream) {
    this.#output = output;
  }

  /** Part of the answer, as it streams. */
  text(text: string): void {
    if (text === "") return;
    this.#write(plain(text));
    this.#isMidLine = !text.endsWith("\n");
  }

  /** Whole lines. Those of a subagent are behind its name. */
  lines(text: string, { style, agent }: { style?: Style; agent?: string } = {}): void {
    this.#write(this.#format(text, () => style, agent));
  }

  /** Runs `use` with the screen to itself, so that parallel subagents do not write over a question. */
  async alone<Result>(agent: string, use: (showDiff: (diff: string) => void) => Promise<Result>): Promise<Result> {
    const lease = await this.#turns.acquire("screen", { timeoutMs: MAX_TURN_WAIT_MS });
    // Lets the stream catch up, so that the call is on the screen before its diff.
    await setImmediate();
    this.#held = [];
    try {
      return await use((diff) =>
        this.#output.write(this.#format(diff, (line) => DIFF_STYLES[line.charAt(0)], agent, "    ")),
      );
    } finally {
      this.#output.write(this.#held.join(""));
      this.#held = undefined;
      await lease?.release();
    }
  }

  #format(text: string, styleOf: (line: string) => Style | undefined, agent = "agent", indent = ""): string {
    const start = this.#isMidLine ? "\n" : "";
    this.#isMidLine = false;
    const prefix = agent === "agent" ? "" : this.#paint("magenta", `  ${plain(agent)} │ `);
    const lines = plain(text).split("\n");
    return start + lines.map((line) => `${prefix}${indent}${this.#paint(styleOf(line), line)}\n`).join("");
  }

  #paint(style: Style | undefined, text: string): string {
    return style ? styleText(style, text, { stream: this.#output }) : text;
  }

  #write(text: string): void {
    if (this.#held) this.#held.push(text);
    else this.#output.write(text);
  }
}

function plain(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "\ufffd");
}
