import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { filler } from "./work.js";

/** Writes the files that the scenarios read: a large tree, a large file, many skills and a small project. */
export function writeFixtures(directory: string): void {
  const write = (path: string, content: string): void => {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  };
  for (let n = 0; n < 20_000; n++) {
    const isRare = n % 1000 === 0;
    const lines = filler(n, 1200).replace(/.{60}/g, "$&\n");
    write(`tree/d${n % 20}/e${n % 400}/f${n}.${isRare ? "md" : "ts"}`, isRare ? `${lines}a needle here\n` : lines);
  }
  write("large/large.log", `${filler(0, 99)}\n`.repeat(2_000_000));
  const skill = (name: string): string =>
    `---\nname: ${name}\ndescription: Use this to review a change before it is merged.\n---\n${filler(1, 2000)}\n`;
  for (let n = 0; n < 1000; n++) write(`skills/skills/skill-${n}/SKILL.md`, skill(`skill-${n}`));
  write("project/skills/review/SKILL.md", skill("review"));
  write("project/AGENTS.md", "Run the tests before you commit.\n");
}
