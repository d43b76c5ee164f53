export { ChromaRecallIndex, type ChromaRecallIndexOptions } from "./indexes/chroma-recall-index.js";
export { SqliteRecallIndex, type SqliteRecallIndexOptions } from "./indexes/sqlite-recall-index.js";
export { StoreRecallIndex, type StoreRecallIndexOptions } from "./indexes/store-recall-index.js";
export type { RecallEntry, RecallIndex } from "./recall-index.js";
export { createRecallMiddleware, type RecallOptions } from "./recall-middleware.js";
