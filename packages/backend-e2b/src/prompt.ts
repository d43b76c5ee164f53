export const EXPIRED =
  "The sandbox expired, and its files and processes are gone. You now have a new, empty one. This call did not " +
  "complete: make again what you need, then repeat it.";

export const BUSY =
  "The sandbox did not answer, but it still has its files. Check whether this call took effect, and try again.";

export const CLOSED = "The backend has been closed.";

export const OUTPUT_DROPPED = "[The middle of the output was dropped. To see it, send the output to a file.]";
