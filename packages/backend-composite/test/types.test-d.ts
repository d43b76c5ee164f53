import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { type Backend, createAgent, type FileRecord } from "@deep/core";
import { scriptedModel } from "@deep/testing";
import { expectTypeOf, test } from "vitest";

test("it is a backend, whether or not its default keeps state", async () => {
  const model = scriptedModel([]);
  const stateless = new CompositeBackend(new StoreBackend(), { "/scratch": new StateBackend() });
  const stateful = new CompositeBackend({ default: new StateBackend(), routes: { "/nested": stateless } });

  expectTypeOf(stateless).toExtend<Backend>();
  expectTypeOf(new CompositeBackend(stateless)).toExtend<Backend>();
  await createAgent({ model, backend: stateless }).invoke({ messages: "Go" });
  const { files } = await createAgent({ model, backend: stateful }).invoke({ messages: "Go" });
  expectTypeOf(files).toEqualTypeOf<Record<string, FileRecord>>();
});
