// Measures the peak extra memory of this process while a command prints without end, until its timeout.
// Usage: tsx bench/src/endless-output.ts [seconds]
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";

const MB = 1_000_000;
const SAMPLE_MS = 5;

const seconds = Number(process.argv[2] ?? 10);
const backend = new RestrictedSubprocessBackend();
await backend.execute("true");

const before = process.memoryUsage.rss();
let peak = before;
const sample = (): void => void (peak = Math.max(peak, process.memoryUsage.rss()));
const sampler = setInterval(sample, SAMPLE_MS);
try {
  const { output, timedOut } = await backend.execute("yes", { timeoutMs: seconds * 1000, onOutput: sample });
  sample();
  const keptBytes = Buffer.byteLength(output);
  const droppedBytes = Number(/\[(\d+) bytes of output dropped/.exec(output)?.[1] ?? 0);
  const printedMb = Math.round((keptBytes + droppedBytes) / MB);
  if (!timedOut) throw new Error("The command ended before its timeout.");
  const peakMb = Math.round((peak - before) / MB);
  console.log(
    `\`yes\` for ${seconds} s: ${printedMb} MB printed, ${keptBytes} bytes kept, ${peakMb} MB of extra memory at the peak`,
  );
} finally {
  clearInterval(sampler);
  await backend.close();
}
