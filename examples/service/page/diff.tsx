import type { ReactNode } from "react";

const KINDS: Record<string, "ins" | "del"> = { "+": "ins", "-": "del" };

/** A unified diff without its file names, or the sentence that stands in place of one. */
export function Diff({ diff }: { diff: string }): ReactNode {
  const start = diff.search(/^@@ /m);
  if (start < 0) return <pre>{diff}</pre>;
  const lines = diff.slice(start).replace(/\n$/, "").split("\n");

  return (
    <div className="diff" tabIndex={0}>
      {lines.map((line, index) => {
        if (!/^[-+ ]/.test(line)) {
          return (
            <div key={index} className="aside">
              {line.replace(/^@@ -\S+ \+(\d+).*/, "From line $1")}
            </div>
          );
        }
        const Line = KINDS[line.charAt(0)] ?? "div";
        return <Line key={index}>{line.slice(1)}</Line>;
      })}
    </div>
  );
}
