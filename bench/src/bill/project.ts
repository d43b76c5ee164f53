import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tool } from "@langchain/core/tools";
import { z } from "zod";

export const MODULES = 48;
const TEST_LOG_LINES = 180;

export const pathOf = (module: number): string => `/src/module${module}.ts`;

/** A line that only this module has, and that no search finds. */
export const markOf = (module: number): string => `// The rules for kind ${module} of order.`;

export const limitOf = (module: number, rule: number): string => `const limit${module}x${rule} = 100;`;

/** Writes modules of 150 to 500 lines. */
export function writeProject(rootDir: string): void {
  mkdirSync(join(rootDir, "src"), { recursive: true });
  for (let module = 0; module < MODULES; module++) {
    const rules = Array.from({ length: 15 + ((module * 17) % 36) }, (_, rule) => ruleOf(module, rule));
    writeFileSync(join(rootDir, pathOf(module)), [markOf(module), ...rules].join("\n"));
  }
}

function ruleOf(module: number, rule: number): string {
  return `/** Returns the lines of an order that rule ${rule} lets through. */
export function applyRule${rule}(order: Order, options: Options): Line[] {
  ${limitOf(module, rule)}
  const lines = order.lines.filter((line) => line.quantity <= limit${module}x${rule});
  if (lines.length === 0 && options.isStrict) {
    throw new OrderError("empty_order", order.id);
  }
  return lines.map((line) => ({ ...line, rule: ${rule} }));
}
`;
}

/** A tool whose every log is long, and differs from the one before. */
export function createTestTool(): ReturnType<typeof tool> {
  let runs = 0;
  const log = (): string => {
    runs++;
    const line = (_: unknown, test: number): string =>
      `ok ${test} - the rule keeps an order within its limit (${(test * 7 + runs * 13) % 97} ms)`;
    return [`Test run ${runs}`, ...Array.from({ length: TEST_LOG_LINES }, line)].join("\n");
  };
  return tool(log, { name: "run_tests", description: "Runs the project's tests.", schema: z.object({}) });
}
