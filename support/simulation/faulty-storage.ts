import { FilesystemBackend } from "@deep/backend-filesystem";
import type { Backend, Lock } from "@deep/core";
import type { PostgresStorage } from "@deep/postgres";
import { AIMessage } from "@langchain/core/messages";
import { Injected, type World } from "./world.js";

export type Saver = PostgresStorage["checkpointer"];
export type Store = PostgresStorage["store"];

/** The real saver, behind a connection on which faults strike. */
export function faultySaver(saver: Saver, world: World, threadId: string): Saver {
  const put: Saver["put"] = (config, checkpoint, ...rest) =>
    world.pass({ isSave: true, threadId: config.configurable?.thread_id }, async () => {
      const saved = await saver.put(config, checkpoint, ...rest);
      // A second worker can end a run between the user's last look and next message.
      const isTop = config.configurable?.thread_id === threadId && !config.configurable.checkpoint_ns;
      if (isTop && checkpoint.channel_values.stopReason) world.noteUsage(checkpoint.channel_values);
      return saved;
    });

  const putWrites: Saver["putWrites"] = (config, writes, ...rest) =>
    world.pass({ isSave: true, threadId: config.configurable?.thread_id }, async () => {
      await saver.putWrites(config, writes, ...rest);
      for (const message of writes.flatMap(([key, value]) => (key === "messages" ? value : []))) {
        const reply = AIMessage.isInstance(message) && world.replies.get(message.id ?? "");
        if (reply) reply.isSaved = true;
      }
    });

  return overlay(saver, { put, putWrites, lock: faultyLock(saver.lock, world) });
}

function faultyLock(lock: Lock, world: World): Lock {
  return {
    async acquire(key, options) {
      const { locks, process } = world.attempt;
      const lease = await lock.acquire(key, options);
      if (process.isDead) {
        await lease?.release();
        throw new Injected("The process is dead.");
      }
      if (!lease) return undefined;
      // What hung in an earlier run arrives now, while this one has the thread.
      for (const save of world.lateSaves.splice(0)) world.beside(save());

      const lost = new AbortController();
      const held = {
        isHeld: true,
        async lose() {
          if (held.isHeld) lost.abort(new Injected("The lock's connection dropped."));
          await release();
        },
      };
      const release = (): Promise<void> => {
        held.isHeld = false;
        return lease.release();
      };
      locks.set(key.replace("thread:", ""), held);
      return { signal: AbortSignal.any([lease.signal, lost.signal]), release };
    },
  };
}

/** The real store, whose calls are ones at which faults strike. */
export function faultyStore(store: Store, world: World, threadId: string): Store {
  const point = { isSave: false, threadId };
  return overlay(store, {
    search: (...call) => world.pass(point, () => store.search(...call)),
    put: (...call) => world.pass(point, () => store.put(...call)),
    delete: (...call) => world.pass(point, () => store.delete(...call)),
  });
}

/** A real folder, whose writes are calls at which faults strike. */
export function faultyDisk(rootDir: string, world: World, threadId: string): Backend {
  const disk = new FilesystemBackend({ rootDir });
  const write: FilesystemBackend["write"] = (...call) =>
    world.pass({ isSave: false, threadId }, () => disk.write(...call));
  return overlay(disk, { write });
}

function overlay<Target extends object>(target: Target, changes: Partial<Target>): Target {
  return new Proxy(target, {
    get(_, key) {
      const value: unknown = Reflect.get(key in changes ? changes : target, key);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
}
