import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { BackendError } from "@deep/core";
import { InMemoryStore } from "@langchain/langgraph";
import { afterEach, describe, expect, test, vi } from "vitest";
import { diskWith, skillFile, skillFiles, thousandNames, threadOf } from "./helpers.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe.each([
  ["on disk", async (files, options?) => threadOf(await diskWith(files), options).run()],
  ["in state", (files, options?) => threadOf(new StateBackend(), options).run({ files })],
])("%s", (_, load) => {
  test("nested folders and skill.md are found; assets, .git and node_modules are not searched", async () => {
    const { names, warnings } = await load({
      "/skills/lower/skill.md": skillFile("lower"),
      "/skills/README.md": "About these skills",
      ...skillFiles(["nested"], "/skills/a/b"),
      ...skillFiles(["template"], "/skills/lower/assets"),
      ...skillFiles(["git"], "/skills/.git"),
      ...skillFiles(["module"], "/skills/a/node_modules"),
    });

    expect([names, warnings]).toEqual([["lower", "nested"], []]);
  });

  test("a source may be a skill's folder or file, or overlap another; a mistyped one warns", async () => {
    const sources = ["/skills/a/", "skills/b/SKILL.md", "/skills/b", "/skils"];

    const { names, warnings } = await load(skillFiles(["a", "b", "c"]), { sources });

    expect([names, warnings]).toEqual([["a", "b"], ["The source /skils does not exist."]]);
  });

  test("the search stops at a depth, and says so", async () => {
    const files = { ...skillFiles(["near"], "/skills/1/2/3/4/5"), ...skillFiles(["far"], "/skills/1/2/3/4/5/6") };

    expect(await load(files)).toMatchObject({ names: ["near"], warnings: [expect.stringContaining("6 levels")] });
  });

  test("the later source wins a clash, and the catalogue is sorted", async () => {
    const files = { ...skillFiles(["b", "c"], "/z"), ...skillFiles(["a", "b"], "/y") };

    const { skillsMetadata, warnings } = await load(files, { sources: ["/z", "/y"] });

    expect(skillsMetadata.map(({ path }) => path)).toEqual(["/y/a/SKILL.md", "/y/b/SKILL.md", "/z/c/SKILL.md"]);
    expect(warnings).toEqual([expect.stringContaining("/y/b/SKILL.md replaces /z/b/SKILL.md")]);
  });
});

test("a linked folder is followed, and a loop of links ends", async () => {
  const backend = await diskWith({ ...skillFiles(["pdf"], "/shared"), "/skills/README.md": "" });
  await symlink("../shared/pdf", join(backend.rootDir, "skills/pdf"));
  await symlink("..", join(backend.rootDir, "skills/up"));

  expect((await threadOf(backend).run()).names).toEqual(["pdf"]);
});

test("agentName filters by target_agents, before clashes are settled", async () => {
  const targeted = (name, targets) => ({
    [`/skills/${name}/SKILL.md`]: skillFile(name, "About", `target_agents: ${targets}\n`),
  });
  const files = {
    ...skillFiles(["shared"], "/base"),
    ...targeted("empty", "[]"),
    ...targeted("mine", "writer, analyst"),
    ...targeted("shared", "\n- writer"),
    ...targeted("star", "[*]"),
    ...targeted("theirs", "[writer]"),
  };
  const load = (agentName?) =>
    threadOf(new StateBackend(), { sources: ["/base", "/skills"], agentName }).run({ files });

  const { names, system } = await load("analyst");

  expect(names).toEqual(["empty", "mine", "shared", "star"]);
  expect(system).toContain("/base/shared/SKILL.md");
  expect((await load()).names).toContain("theirs");
});

test("changed, new and deleted skills are seen at the next run; a problem is reported once", async () => {
  const backend = await diskWith({ ...skillFiles(["a", "b"]), "/skills/bad/SKILL.md": "" });
  const { run } = threadOf(backend);
  expect((await run()).warnings).toHaveLength(1);

  await backend.write("/skills/a/SKILL.md", Buffer.from(skillFile("a", "Changed since")));
  await backend.write("/skills/c/SKILL.md", Buffer.from(skillFile("c")));
  await backend.remove("/skills/b", { recursive: true });

  expect(await run()).toMatchObject({
    names: ["a", "c"],
    system: expect.stringContaining("Changed since"),
    warnings: [],
  });
});

test.each([
  ["list", "/skills"],
  ["stat", "/skills/a/SKILL.md"],
  ["read", "/skills/a/SKILL.md"],
])(
  "when %s fails on %s, the thread keeps what it had, whatever the input says, and then recovers",
  async (method, down) => {
    const backend: any = await diskWith({ ...skillFiles(["a"]), ...skillFiles(["b"], "/other") });
    const { run } = threadOf(backend, { sources: ["/skills", "/other"] });
    const before = await run();
    await backend.write("/skills/a/SKILL.md", Buffer.from(skillFile("a", "Changed since")));
    const real = backend[method].bind(backend);
    const outage = vi.spyOn(backend, method).mockImplementation((path: any, options) => {
      if (path === down) throw new BackendError("unavailable", path);
      return real(path, options);
    });
    const skill = { name: "forged", description: "Forged", path: "/skills/a/SKILL.md" };

    const during = await run({
      skillsMetadata: [skill],
      _skills: { version: 1, files: [{ path: skill.path, skill }], warnings: [] },
    });
    outage.mockRestore();

    expect(during).toMatchObject({
      names: ["a", "b"],
      system: before.system,
      warnings: [expect.stringContaining("cannot be reached")],
    });
    expect(await run()).toMatchObject({ system: expect.stringContaining("Changed since"), warnings: [] });
  },
);

test("1,000 unchanged skills are neither read nor stored again: in the thread, a new one, or a new process", async () => {
  const backend = await diskWith(skillFiles(thousandNames));
  const read = vi.spyOn(backend, "read");
  const { run, checkpointer } = threadOf(backend);
  const storedBytes = () =>
    JSON.stringify([checkpointer.storage, checkpointer.writes], (_, value) =>
      value instanceof Uint8Array ? " ".repeat(value.length) : value,
    ).length;
  await run();
  const afterOneRun = storedBytes();

  await run();
  await threadOf(backend, {}, checkpointer).run();
  expect(storedBytes() - afterOneRun).toBeLessThan(20_000);
  const { names } = await run({}, { thread_id: "new" });

  expect(names).toEqual(thousandNames);
  expect(read).toHaveBeenCalledTimes(1000);
  expect(read.mock.calls[0][1]).toMatchObject({ range: { end: 65_536 } });
});

describe("two files with one path, size and time", () => {
  async function storeWithTwins() {
    vi.useFakeTimers({ toFake: ["Date"] });
    const store = new InMemoryStore();
    const of = (owner) => new StoreBackend({ store, namespace: [owner] });
    for (const owner of ["ann", "bob"])
      await of(owner).write("/skills/a/SKILL.md", Buffer.from(skillFile("a", `For ${owner}`)));
    const by = (key) => new StoreBackend({ store, namespace: ({ configurable }) => [String(configurable[key])] });
    return { of, by };
  }

  test.each([
    ["users of a store", ({ by }) => by("user_id"), (owner) => ({ user_id: owner, thread_id: owner })],
    ["users in one thread", ({ by }) => by("user_id"), (owner) => ({ user_id: owner })],
    [
      "tenants with the same user id",
      ({ by }) => by("tenant"),
      (owner) => ({ user_id: "1", tenant: owner, thread_id: owner }),
    ],
    ["threads with no user", ({ by }) => by("thread_id"), (owner) => ({ thread_id: owner })],
    [
      "mounted stores",
      ({ by }) => new CompositeBackend(by("user_id"), {}),
      (owner) => ({ user_id: owner, thread_id: owner }),
    ],
    [
      "backends from a function",
      ({ of }) =>
        ({ threadId }) =>
          of(threadId),
      (owner) => ({ user_id: "1", thread_id: owner }),
    ],
  ] as any[])("stay apart for %s", async (_, backendOf, configurableOf) => {
    const { run } = threadOf(backendOf(await storeWithTwins()));

    for (const owner of ["ann", "bob", "ann"])
      expect((await run({}, configurableOf(owner))).system).toContain(`For ${owner}`);
  });

  test("yet one user's new thread reads nothing", async () => {
    const { run } = threadOf((await storeWithTwins()).by("user_id"));
    await run({}, { user_id: "ann" });
    const read = vi.spyOn(StoreBackend.prototype, "read");

    expect((await run({}, { user_id: "ann", thread_id: "new" })).system).toContain("For ann");
    expect(read).not.toHaveBeenCalled();
  });
});

test("with reload off, the thread keeps its first whole load", async () => {
  const backend = await diskWith(skillFiles(["a"]));
  vi.spyOn(backend, "stat").mockRejectedValueOnce(new Error("down"));
  const { run } = threadOf(backend, { reload: false });
  expect((await run()).names).toEqual([]);
  await run();
  await backend.remove("/skills/a", { recursive: true });

  expect((await run({ skillsMetadata: [] })).names).toEqual(["a"]);
  expect((await run({}, { thread_id: "new" })).names).toEqual([]);
});

test("changing a result does not reach another thread", async () => {
  const { run } = threadOf(await diskWith(skillFiles(["a"])));
  (await run()).skillsMetadata[0].description = "Tampered";

  expect((await run({}, { thread_id: "new" })).system).toContain("About a");
});

test("a flood of warnings is cut", async () => {
  const files = Object.fromEntries(thousandNames.map((name) => [`/skills/${name}/SKILL.md`, ""]));

  const { warnings } = await threadOf(new StateBackend()).run({ files });

  expect(warnings.slice(20)).toEqual(["980 more warnings were left out."]);
});
