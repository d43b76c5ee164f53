const BATCH_SIZE = 16;

/** Maps a few items at a time, and yields the results in order. Once the caller stops, no more are started. */
export async function* inBatches<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result>,
): AsyncIterable<Result> {
  for (let start = 0; start < items.length; start += BATCH_SIZE) {
    yield* await Promise.all(items.slice(start, start + BATCH_SIZE).map(map));
  }
}
