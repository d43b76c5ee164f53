export { openPostgres, type PostgresOptions, type PostgresStorage } from "./open-postgres.js";
