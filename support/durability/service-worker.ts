// A worker of a service with many users: each keeps files in the store, and must approve every payment.
import { createDeepAgent } from "@deep/agent";
import { StoreBackend } from "@deep/backend-store";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command } from "@langchain/langgraph";
import { serve } from "./workers.js";

export interface Visit {
  user: string;
  thread: string;
}

await serve(({ checkpointer, store }, record) => {
  const model = scriptedModel(
    ({ messages }) => {
      const thread = messages.find(({ type }) => type === "human")?.text ?? "";
      const turn = messages.filter(({ type }) => type === "tool").length;
      record({ thread, what: `model ${turn}` });
      const calls = [
        { call: "write_file", args: { file_path: `/${thread}.md`, content: `Order of ${thread}` } },
        // All of a user's threads edit this file, from different workers.
        { call: "edit_file", args: { file_path: "/orders.md", old_string: "END", new_string: `${thread}\nEND` } },
        { call: "pay" },
        { call: "grep", args: { pattern: "Order of" } },
      ];
      return calls[turn] ?? "Paid.";
    },
    { record: false },
  );
  const pay = toolOf("pay", (_args, { threadId = "" }) => record({ thread: threadId, what: "pay" }));
  const backend = new StoreBackend();
  const agent = createDeepAgent({ model, tools: [pay], interruptOn: { pay: true }, backend, checkpointer, store });
  const configOf = ({ user, thread }: Visit) => ({ configurable: { user_id: user, thread_id: thread } });

  return {
    /** Resolves to the id of the approval that the thread then waits for. */
    async send(visit: Visit) {
      const messages = [{ role: "user", content: visit.thread, id: "first" }];
      return (await agent.invoke({ messages }, configOf(visit))).__interrupt__?.[0]?.id;
    },
    /** Resolves to the thread's tool results. */
    async approve(visit: Visit & { interruptId: string }) {
      const resume = { [visit.interruptId]: { decisions: [{ type: "approve" }] } };
      const { messages } = await agent.invoke(new Command({ resume }), configOf(visit));
      return messages.filter(({ type }) => type === "tool").map(({ text }) => text);
    },
  };
});
