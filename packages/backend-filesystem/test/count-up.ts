// One of several processes that each add to the number in /count. They wait for each other, so that they really race.
import { setTimeout as sleep } from "node:timers/promises";
import { FilesystemBackend } from "@deep/backend-filesystem";

const [rootDir, processes, times] = process.argv.slice(2);
const backend = new FilesystemBackend({ rootDir });

await backend.write(`/ready/${process.pid}`, new Uint8Array());
for (let ready = 0; ready < Number(processes); await sleep(5)) {
  ready = 0;
  for await (const _ of backend.list("/ready")) ready++;
}

for (let done = 0; done < Number(times);) {
  const { bytes, version } = await backend.read("/count");
  try {
    await backend.write("/count", Buffer.from(String(Number(Buffer.from(bytes)) + 1)), { ifVersion: version });
    done++;
  } catch (error: any) {
    if (error.code !== "conflict") throw error;
  }
}
