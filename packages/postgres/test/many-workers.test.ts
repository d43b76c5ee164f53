import { StoreBackend } from "@deep/backend-store";
import { expect, onTestFinished, test } from "vitest";
import { openStorage, startDatabase } from "#support/durability/databases.js";
import { readEffects, startWorker } from "#support/durability/workers.js";

test("four workers serve 200 threads of 50 users, with all sent twice: nothing is lost, repeated or leaked", async () => {
  const database = await startDatabase("postgres");
  onTestFinished(() => database.stop());
  const workers = await Promise.all([0, 1, 2, 3].map(() => startWorker("service-worker.ts", database)));
  for (const worker of workers) onTestFinished(() => worker.kill());
  const { store, close } = await openStorage(database.address);
  onTestFinished(close);

  const users = Array.from({ length: 50 }, (_, index) => String(index + 1));
  const threadsOf = (user: string) => [0, 1, 2, 3].map((index) => `user${user}-${index}`);
  const filesOf = (user: string) => new StoreBackend({ store }).forUser(user);
  for (const user of users) await filesOf(user).write("/orders.md", new TextEncoder().encode("END"));

  async function visit(user: string, thread: string, first: number) {
    const [a, b, c, d] = [0, 1, 2, 3].map((step) => workers[(first + step) % 4]!);
    const [interruptId, again] = await Promise.all([a!, b!].map((worker) => worker.call("send", { user, thread })));
    expect([interruptId, again]).toEqual([expect.any(String), interruptId]);

    const answers = await Promise.all(
      [c!, d!].map((worker) => worker.call<any>("approve", { user, thread, interruptId }).catch((error) => error.code)),
    );
    expect(answers.filter((answer) => !Array.isArray(answer))).toEqual(["nothing_to_resume"]);
    const found = answers.find(Array.isArray)!.at(-1);
    expect(new Set(found.match(/user\d+/g))).toEqual(new Set([`user${user}`]));
  }
  await Promise.all(users.flatMap((user) => threadsOf(user).map((thread, index) => visit(user, thread, index))));

  const effects = readEffects(database);
  for (const user of users) {
    const orders = new TextDecoder().decode((await filesOf(user).read("/orders.md")).bytes);
    expect(orders.split("\n").sort()).toEqual(["END", ...threadsOf(user)]);
    for (const thread of threadsOf(user)) {
      const done = effects.filter((effect) => effect.thread === thread).map(({ what }) => what);
      expect(done).toEqual(["model 0", "model 1", "model 2", "pay", "model 3", "model 4"]);
    }
  }
}, 300_000);
