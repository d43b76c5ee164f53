import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { ChatOllama, type ChatOllamaInput } from "@langchain/ollama";

type Params = ReturnType<ChatOllama["invocationParams"]>;

/** Ollama's own client, which reports a prompt that is too long, and hangs up when the run is stopped. */
export class StrictChatOllama extends ChatOllama {
  constructor(fields: ChatOllamaInput) {
    super({ ...fields, fetch: fetchWithRunSignal });
  }

  /**
   * Ollama lowers `numCtx` to the window that the model was trained on, and drops the messages that then do not fit,
   * both in silence. With `truncate: false` it answers 400, from which summarization recovers.
   */
  override invocationParams(options?: this["ParsedCallOptions"]): Params & { truncate: false } {
    return { ...super.invocationParams(options), truncate: false };
  }
}

/** ChatOllama 1.3.1 notices a stop only when a token arrives, and a long prompt can take minutes to give its first. */
const fetchWithRunSignal: typeof fetch = (url, init) => {
  const signals = [init?.signal, AsyncLocalStorageProviderSingleton.getRunnableConfig()?.signal];
  return fetch(url, { ...init, signal: AbortSignal.any(signals.filter((signal) => signal instanceof AbortSignal)) });
};
