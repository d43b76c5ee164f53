import { startProvider } from "#support/providers.js";
import { expect, onTestFinished, test } from "vitest";
import { modelsFrom } from "../src/models.js";

/** What the server gets from the model that these variables describe. */
async function requestOf(provider, env = {}, sampling = {}) {
  const server = await startProvider(provider, ["Hello."]);
  onTestFinished(() => server.close());
  const url = { [`${provider.toUpperCase()}_BASE_URL`]: `${server.url}/v1` };
  const [model] = modelsFrom({ DEEP_MODEL: `${provider}:small:1b`, ...url, ...env }, sampling);
  await model.invoke("Hi");
  return server.requests[0];
}

test("Ollama is given a window and a bound on the reply, and is told to drop no message", async () => {
  expect(await requestOf("ollama")).toMatchObject({
    model: "small:1b",
    truncate: false,
    options: { num_ctx: 32_768, num_predict: 8192 },
  });
  expect(await requestOf("ollama", { DEEP_CONTEXT_TOKENS: "4096" }, { temperature: 0 })).toMatchObject({
    options: { num_ctx: 4096, num_predict: 1024, temperature: 0 },
  });
  expect(await requestOf("ollama", { DEEP_REPLY_TOKENS: "99" })).toMatchObject({ options: { num_predict: 99 } });
});

test.each(["", "/", "/v1", "/v1/"])("OLLAMA_BASE_URL may end in %j", (ending) => {
  const [model] = modelsFrom({ DEEP_MODEL: "ollama:small", OLLAMA_BASE_URL: `http://127.0.0.1:1/llm${ending}` });

  expect(model).toMatchObject({ baseUrl: "http://127.0.0.1:1/llm" });
});

test("a local server with OpenAI's API is given a bound on the reply", async () => {
  expect(await requestOf("openai")).toMatchObject({ max_tokens: 8192 });
  expect(await requestOf("openai", { DEEP_CONTEXT_TOKENS: "4096" })).toMatchObject({ max_tokens: 1024 });
});

test("DEEP_CONTEXT_TOKENS is the window of your own server, and hosted models are left alone", () => {
  const modelOf = (env) => modelsFrom({ DEEP_MODEL: "openai:gpt-4o", OPENAI_API_KEY: "key", ...env })[0] as any;
  const gateway = { OPENAI_BASE_URL: "https://gateway.example/v1" };

  expect(modelOf({ ...gateway, DEEP_CONTEXT_TOKENS: "4096" }).profile.maxInputTokens).toBe(4096);
  expect(modelOf({ DEEP_CONTEXT_TOKENS: "4096" }).profile.maxInputTokens).toBe(128_000);
  expect(modelOf(gateway).maxTokens).toBeUndefined();
});

test.each([
  [{ DEEP_CONTEXT_TOKENS: "8k" }, 'DEEP_CONTEXT_TOKENS is "8k". Set it to a whole number of tokens, 1024 or more.'],
  [{ DEEP_CONTEXT_TOKENS: "8" }, "1024 or more"],
  [{ DEEP_REPLY_TOKENS: "-1" }, 'DEEP_REPLY_TOKENS is "-1"'],
  [{ DEEP_CONTEXT_TOKENS: "2048", DEEP_REPLY_TOKENS: "2048" }, "fills the window"],
  [{ OLLAMA_BASE_URL: "localhost:11434" }, "starts with http://"],
])("%j is refused", (env, message) => {
  expect(() => modelsFrom({ DEEP_MODEL: "ollama:small", ...env })).toThrow(message);
});
