import { DeepError, errorMessage } from "@deep/core";

/** Waits for the import of an optional peer, and says what to install if it fails. */
export async function loadDriver<Driver>(name: string, loading: Promise<Driver>): Promise<Driver> {
  try {
    return await loading;
  } catch (cause) {
    const message = `This recall index needs the package "${name}". Install it. ${errorMessage(cause)}`;
    throw new DeepError("missing_dependency", message, { cause });
  }
}
