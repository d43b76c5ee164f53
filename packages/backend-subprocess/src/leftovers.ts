import { readdir, readFile } from "node:fs/promises";
import { sleep } from "@deep/core/kit";

/** A command may end with `kill $server`. The server gets this many short waits to go, before it counts as left over. */
export const LAST_LOOKS = 5;
export const LOOK_INTERVAL_MS = 20;

/** Whether processes go on running in a group whose leader has ended. */
export async function hasLeftovers(groupId: number): Promise<boolean> {
  for (let look = 0; look < LAST_LOOKS; look++) {
    try {
      process.kill(-groupId, 0);
    } catch {
      return false;
    }
    await sleep(LOOK_INTERVAL_MS, undefined);
  }
  // A signal also reaches a dead process that nobody has reaped, as happens in a container with no init.
  const names = await readdir("/proc").catch(() => undefined);
  if (!names) return true;
  for (const name of names.filter((each) => /^\d+$/.test(each)).reverse()) {
    const stat = await readFile(`/proc/${name}/stat`, "utf8").catch(() => "");
    const [state, , group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (Number(group) === groupId && state !== "Z") return true;
  }
  return false;
}
