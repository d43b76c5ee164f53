const SAVER_TYPES: unknown[] = ["constructor", "undefined", "delta_snapshot"];

/**
 * Whether data holds a record like those in which savers keep class instances. On loading, a saver would try to build
 * the class that it names, and the thread would never open again.
 */
export function holdsSaverRecord(data: unknown): boolean {
  const values = new Set([data]);
  for (const value of values) {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    const isMarked = "lc" in value && (value.lc === 1 || value.lc === 2);
    if (isMarked && "type" in value && SAVER_TYPES.includes(value.type)) return true;
    for (const child of Object.values(value)) if (typeof child === "object") values.add(child);
  }
  return false;
}

/** Data that holds a saver's record becomes its JSON text. */
export function asTextIfUnsafe<Data>(data: Data): Data | string {
  return holdsSaverRecord(data) ? JSON.stringify(data) : data;
}

/** One BigInt, as database drivers give them, would make a saver store the whole thread as an error text. */
export function withoutBigInts(data: unknown): unknown {
  if (typeof data !== "object") return typeof data === "bigint" ? String(data) : data;
  try {
    JSON.stringify(data);
    return data;
  } catch {
    return JSON.parse(JSON.stringify(data, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value)));
  }
}
