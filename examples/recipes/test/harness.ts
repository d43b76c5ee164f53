import { once } from "node:events";
import type { Server } from "node:http";
import type { ServerType } from "@hono/node-server";
import type { AddressInfo } from "node:net";
import type { ReactElement } from "react";
import { create, type ReactTestRenderer } from "react-test-renderer";
import { expect, onTestFinished, vi } from "vitest";

export const until = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 10 });

/** Listens on loopback until the test ends, and gives the address. */
export async function listen(server: ServerType): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => (server.close() as Server).closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Renders with real React and no browser. */
export async function render(element: ReactElement): Promise<ReactTestRenderer> {
  // Without this flag, the renderer prints advice to use a DOM.
  vi.stubGlobal("IS_REACT_NATIVE_TEST_ENVIRONMENT", true);
  const page = create(element);
  onTestFinished(() => page.unmount());
  await until(() => page.toJSON()).not.toBeNull();
  return page;
}
