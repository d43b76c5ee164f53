import { DeepAgentsBackend } from "@deep/backend-deepagents";
import { testBackend } from "@deep/testing";
import { CompositeBackend, FilesystemBackend, LocalShellBackend, StateBackend, StoreBackend } from "deepagents";
import { describe, expect, test } from "vitest";
import { folder, FolderSandbox, oldProtocol } from "./backends.js";

const disk = () => new FilesystemBackend({ rootDir: folder(), virtualMode: true });
const rooted = (create) => () => {
  const root = folder();
  return new DeepAgentsBackend(create(root), { root });
};

const ODD_NAMES = "odd names are ordinary";
const ANY_BYTES = "any bytes round-trip";
const RANDOM = "random operations agree with a simple model";

/** These start a command that runs for minutes or waits for input, which their protocol cannot stop. */
const UNSTOPPABLE = /a timeout gives|output comes as it is printed|standard input/;

/** `lacks` names the cases that the backend is known to fail. Each must still fail, so that the README stays true. */
describe.each<any>([
  { name: "disk", create: () => new DeepAgentsBackend(disk()), lacks: [ODD_NAMES] },
  { name: "disk with host paths", create: rooted((rootDir) => new FilesystemBackend({ rootDir })), lacks: [] },
  { name: "state", create: () => new DeepAgentsBackend(new StateBackend()), lacks: [] },
  { name: "store", create: () => new DeepAgentsBackend(new StoreBackend()), lacks: [ANY_BYTES, RANDOM] },
  { name: "composite", create: () => new DeepAgentsBackend(new CompositeBackend(new StateBackend(), {})), lacks: [] },
  { name: "old protocol", create: rooted(oldProtocol), lacks: [] },
  {
    name: "sandbox",
    create: rooted((root) => new FolderSandbox(root)),
    execute: true,
    lacks: [ODD_NAMES],
    tooSlow: RANDOM,
  },
  {
    name: "local shell",
    create: rooted((rootDir) => new LocalShellBackend({ rootDir, inheritEnv: true, timeout: 5 })),
    execute: true,
    lacks: ["a failing command is a result, with both of its outputs", "long output keeps its head and its tail"],
  },
])("$name", ({ create, execute, lacks, tooSlow }) => {
  testBackend(create, {
    execute,
    test(name, run) {
      if (UNSTOPPABLE.test(name) || name === tooSlow) return;
      const isLacking = lacks.includes(name);
      test(`${isLacking ? "it cannot promise that " : ""}${name}`, async () => {
        const failure = await run().catch((error) => error);

        expect({ hasFailed: failure instanceof Error, failure }).toEqual({ hasFailed: isLacking, failure });
      });
    },
  });
});
