import type { Writable } from "node:stream";

/** Keeps `output` for the protocol. One stray `console.log` would break it, so until `release` stdout leads to stderr. */
export function claimOutput(output: Writable): { writable: WritableStream<Uint8Array>; release: () => void } {
  const write = output.write.bind(output);
  // The write's callback reports a broken pipe. With no listener, the same error would also end the process.
  output.on("error", () => {});
  if (output === process.stdout) output.write = process.stderr.write.bind(process.stderr);
  return {
    writable: new WritableStream({
      write: (bytes) => new Promise((resolve, reject) => write(bytes, (error) => (error ? reject(error) : resolve()))),
    }),
    release: () => void (output.write = write),
  };
}
