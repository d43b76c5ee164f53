import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

// The guide's blocks are marked `typescript`, not `ts`: they compile here, where their libraries are installed.
test("the guide shows each program as it is, and no other", () => {
  const blocks = [...read("../../../docs/web-apps.md").matchAll(/^```(?:typescript|tsx)\n([^]*?)^```/gm)];
  const programs = readdirSync(new URL("../src", import.meta.url)).map((name) => read(`../src/${name}`));

  expect(new Set(blocks.map(([, code]) => code))).toEqual(new Set(programs));
});
