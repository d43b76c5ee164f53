import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { hasBubblewrap } from "#support/processes.js";

test.skipIf(!hasBubblewrap())("a run that fills the disk frees its thread, and no other key", async () => {
  const disk = mkdtempSync(join(tmpdir(), "deep-full-disk-"));
  onTestFinished(() => rmSync(disk, { recursive: true }));
  const smallDisk = ["--die-with-parent", "--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", disk];
  const program = [process.execPath, "--import", "tsx", "support/durability/fill-disk.ts", disk];
  const cwd = fileURLToPath(new URL("../../..", import.meta.url));

  const { stdout } = await promisify(execFile)("bwrap", [...smallDisk, ...program], { cwd });

  expect(JSON.parse(stdout)).toEqual({
    failure: { code: "database_failed", message: expect.stringContaining("Make room on the disk") },
    whileFull: "database_failed",
    texts: ["Go", "", "Worked.", "Done.", "More", "Done."],
    isOtherKeyHeld: true,
  });
});
