// One user's memories and skills come from a Basement API, by the token in the run's context.
import { BasementClient, BasementMemoryLoader, BasementSkillsLoader } from "@deep/basement";
import { createAgent, type Runtime } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { scriptedModel } from "@deep/testing";
import { z } from "zod";

const { BASEMENT_API, BASEMENT_TOKEN } = process.env;
if (!BASEMENT_API || !BASEMENT_TOKEN) {
  console.log("Set BASEMENT_API and BASEMENT_TOKEN to run this example.");
  process.exit(0);
}

const contextSchema = z.object({ token: z.string() });
const options = {
  client: new BasementClient(),
  tokenProvider: ({ context }: Runtime) => contextSchema.parse(context).token,
};
const agent = createAgent({
  model: scriptedModel(["Hello."]),
  contextSchema,
  middleware: [
    createSkillsMiddleware({ loader: new BasementSkillsLoader(options) }),
    createMemoryMiddleware({ loader: new BasementMemoryLoader(options) }),
  ],
});

const { memoryContents, skillsMetadata } = await agent.invoke(
  { messages: "Hi" },
  { context: { token: BASEMENT_TOKEN } },
);

console.log("Memories:", Object.keys(memoryContents));
console.log(
  "Skills:",
  skillsMetadata.map(({ name }) => name),
);
