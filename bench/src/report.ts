import type { Comparison } from "./measure.js";

export interface Row extends Comparison {
  label: string;
  unit: "ms" | "MB" | "tokens";
  /** The most that the ratio should be. */
  target?: number;
}

export function rounded(value: number): string {
  return value.toLocaleString(
    "en",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: value >= 1 ? 3 : 2 },
  );
}

export function shown(value: number, unit: Row["unit"]): string {
  return `${rounded(unit === "MB" ? value / 1e6 : value)} ${unit}`;
}

export function goal(isMet: boolean, text: string): string {
  return isMet ? text : `${text}, **missed**`;
}

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function comparisonTable(rows: Row[]): string {
  const hasTargets = rows.some(({ target }) => target);
  return table(
    ["Work", "Deep", "deepagents", "Ratio", ...(hasTargets ? ["Target"] : [])],
    rows.map(({ label, ours, theirs, ratio, unit, target }) => [
      label,
      shown(ours, unit),
      shown(theirs, unit),
      rounded(ratio),
      ...(hasTargets ? [target ? goal(ratio <= target, `≤ ${target}`) : ""] : []),
    ]),
  );
}

/** A bar for each row: Deep's share of what deepagents takes. */
export function chart(rows: Row[]): string {
  const [left, width, top, pitch] = [330, 360, 48, 28];
  const bars = rows.map(({ label, ratio }, index) => {
    const y = top + index * pitch;
    const length = Math.min(ratio, 1) * width;
    return `<text x="${left - 10}" y="${y + 14}" text-anchor="end">${label.replaceAll("`", "")}</text>
<rect x="${left}" y="${y}" width="${width}" height="19" fill="#e3e6ea"/>
<rect x="${left}" y="${y}" width="${length.toFixed(1)}" height="19" fill="#1f6feb"/>
<text x="${(left + length + 6).toFixed(1)}" y="${y + 14}">${rounded(ratio)}</text>`;
  });
  const [fullWidth, height] = [left + width + 50, top + rows.length * pitch + 12];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${fullWidth}" height="${height}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="${fullWidth}" height="${height}" fill="#fff"/>
<text x="${fullWidth / 2}" y="26" text-anchor="middle" font-weight="bold">Deep as a share of deepagents (the grey bar). Shorter is better.</text>
${bars.join("\n")}
</svg>
`;
}
