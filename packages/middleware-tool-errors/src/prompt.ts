export const toolFailed = (message: string): string => `Error: ${message}`;

export const breakerOpen = (name: string, failures: number, waitMs: number): string =>
  `${name} failed ${failures} times in a row, so it is paused for ${Math.ceil(waitMs / 1000)} s and calls to it do not run. ` +
  "Use another way, or tell the user that it is unavailable.";
