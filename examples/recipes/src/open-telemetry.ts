import { LangChainInstrumentation } from "@arizeai/openinference-instrumentation-langchain";
import * as callbacks from "@langchain/core/callbacks/manager";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";

export function startTracing(url: string): NodeTracerProvider {
  const spanProcessors = [new BatchSpanProcessor(new OTLPTraceExporter({ url }))];
  const tracerProvider = new NodeTracerProvider({ spanProcessors });
  const traceConfig = { hideInputs: true, hideOutputs: true };
  new LangChainInstrumentation({ tracerProvider, traceConfig }).manuallyInstrument(callbacks);
  return tracerProvider;
}
