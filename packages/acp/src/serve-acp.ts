import { Readable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { checkOptions, DeepError, errorMessage, isDeepAgent, optionKinds } from "@deep/core";
import { z } from "zod";
import { claimOutput } from "./claim-output.js";
import { hasCheckpointer } from "./fit-agent.js";
import { Sessions } from "./sessions.js";
import type { AcpOptions } from "./types.js";

const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

const optionsSchema = z.strictObject({
  agent: z.custom(
    (agent) => isDeepAgent(agent) || typeof agent === "function",
    "Expected what createAgent or createDeepAgent gives, or a function that builds it",
  ),
  input: optionKinds.having("read", "a readable stream").optional(),
  output: optionKinds.having("write", "a writable stream").optional(),
});

/**
 * Serves an agent to an editor, over the Agent Client Protocol. It resolves once the editor has closed the input, and
 * every run has stopped and every session has been closed.
 */
export async function serveAcp(options: AcpOptions): Promise<void> {
  checkOptions("serveAcp", optionsSchema, options);
  const { agent, input = process.stdin, output = process.stdout } = options;
  const sessions = new Sessions(agent);
  const { writable, release } = claimOutput(output);
  const stream = acp.ndJsonStream(writable, Readable.toWeb(input), { maxMessageBytes: MAX_MESSAGE_BYTES });
  const connection = createApp(sessions, { outlivesProcess: !isDeepAgent(agent) || hasCheckpointer(agent) }).connect(
    stream,
  );

  await connection.closed;
  await sessions.closeAll();
  release();
  if (connection.signal.reason instanceof acp.MessageTooLargeError) {
    throw new DeepError("invalid_input", `The editor sent a message of more than ${MAX_MESSAGE_BYTES} bytes.`);
  }
}

function createApp(sessions: Sessions, { outlivesProcess }: { outlivesProcess: boolean }): acp.AgentApp {
  let capabilities: acp.ClientCapabilities = {};
  return acp
    .agent({ name: "deep" })
    .onRequest("initialize", ({ params }) => {
      capabilities = params.clientCapabilities ?? {};
      return {
        protocolVersion: acp.PROTOCOL_VERSION,
        authMethods: [],
        agentCapabilities: {
          loadSession: outlivesProcess,
          promptCapabilities: { image: true, embeddedContext: true },
          mcpCapabilities: { http: true, sse: true },
          sessionCapabilities: { close: {}, ...(outlivesProcess && { resume: {} }) },
        },
      };
    })
    .onRequest("session/new", ({ params, client, signal }) =>
      answer(async () => {
        const sessionId = crypto.randomUUID();
        await sessions.open({ ...params, sessionId, client, capabilities, signal }, (session) => session.create());
        return { sessionId };
      }),
    )
    .onRequest("session/load", ({ params, client, signal }) =>
      answer(() => sessions.open({ ...params, client, capabilities, signal }, (session) => session.load())),
    )
    .onRequest("session/resume", ({ params, client, signal }) =>
      answer(async () => {
        await sessions.open({ ...params, client, capabilities, signal }, (session) => session.resume());
        return {};
      }),
    )
    .onRequest("session/prompt", ({ params, signal }) =>
      answer(async () => ({ stopReason: await sessions.get(params.sessionId).prompt(params.prompt, signal) })),
    )
    .onRequest("session/close", ({ params }) => answer(() => sessions.close(params.sessionId)))
    .onNotification("session/cancel", ({ params }) => sessions.cancel(params.sessionId));
}

/** Editors show an error's message, and the SDK would give every error but its own the message "Internal error". */
async function answer<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof acp.RequestError) throw error;
    const code = error instanceof DeepError ? error.code : undefined;
    const toError = code === "invalid_input" ? "invalidParams" : "internalError";
    throw acp.RequestError[toError](code && { code }, errorMessage(error));
  }
}
