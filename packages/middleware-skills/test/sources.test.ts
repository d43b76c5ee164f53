import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { describe, expect, test } from "vitest";
import { diskWith, skillFiles, thousandNames, threadOf } from "./helpers.js";

describe("a link that leaves the root", () => {
  async function linked(path, target) {
    const outside = await diskWith(skillFiles(["pdf"]));
    const backend = await diskWith({ ...skillFiles(["own"]), "/skills/empty/notes.txt": "" });
    await symlink(join(outside.rootDir, target), join(backend.rootDir, path));
    return { backend, outside };
  }

  test.each([
    ["a skill's folder", "/skills/pdf", "/skills/pdf", ["/skills"]],
    ["a folder of skills", "/skills/empty/pack", "/skills", ["/skills"]],
    ["a skill's file", "/skills/empty/SKILL.md", "/skills/pdf/SKILL.md", ["/skills"]],
    ["a source", "/more", "/skills", ["/skills", "/more"]],
  ])("as %s is a warning with the fix, and the other skills load", async (_, path, target, sources) => {
    const { backend } = await linked(path, target);

    const { names, warnings } = await threadOf(backend, { sources }).run();

    expect([names, warnings]).toEqual([["own"], [expect.stringMatching(`${path} .*link.*CompositeBackend`)]]);
  });

  test("is named by its path in a composite, once in a thread", async () => {
    const { backend } = await linked("/skills/pdf", "/skills/pdf");
    const composite = new CompositeBackend({ default: new StateBackend(), routes: { "/disk": backend } });
    const { run } = threadOf(composite, { sources: ["/disk/skills"] });

    expect((await run()).warnings).toEqual([expect.stringMatching(/^\/disk\/skills\/pdf is a link/)]);
    expect((await run()).warnings).toEqual([]);
  });

  test("loads once its target is mounted, as the warning says", async () => {
    const { backend, outside } = await linked("/skills/pdf", "/skills/pdf");
    const composite = new CompositeBackend({ default: backend, routes: { "/shared": outside } });

    expect((await threadOf(composite, { sources: ["/shared", "/skills"] }).run()).names).toEqual(["own", "pdf"]);
  });
});

test("later sources come first, so a large pack leaves the user's own skills in the prompt", async () => {
  const files = { ...skillFiles(thousandNames.slice(0, 50), "/pack"), ...skillFiles(["zebra", "yak"], "/mine") };
  const { run } = threadOf(await diskWith(files), { sources: ["/pack", "/mine"], maxCharacters: 500 });

  const { system, names } = await run();

  expect(system.match(/(?<=^- )[\w-]+/gm).slice(0, 3)).toEqual(["yak", "zebra", "skill-000"]);
  expect(system).toContain("more are not listed");
  expect(names).toEqual(names.toSorted());
  expect((await run()).system).toBe(system);
});
