import { DeepError } from "@deep/core";
import { clip } from "@deep/core/kit";
import type { ErrorCode, ErrorResponse } from "@langchain/protocol";
import { z } from "zod";

const MAX_MESSAGE_LENGTH = 1000;
const RETRY_SECONDS = 5;

const CODES: Record<number, ErrorCode> = { 401: "permission_denied", 403: "permission_denied", 405: "not_supported" };

/** A request that is turned down. Unlike that of any other error, its message is for the client. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: ErrorCode;
  readonly retryAfterSeconds?: number;

  constructor(status: number, message: string, details: { code?: ErrorCode; retryAfterSeconds?: number } = {}) {
    super(clip(message, MAX_MESSAGE_LENGTH, "… (cut)"));
    this.status = status;
    this.code = details.code ?? CODES[status] ?? (status < 429 ? "invalid_argument" : "unknown_error");
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  /** In the protocol's form, as the answer to the command with this id. */
  toBody(id: number | null): ErrorResponse {
    return { type: "error", id, error: this.code, message: this.message };
  }

  toResponse(): Response {
    const headers = this.retryAfterSeconds ? { "retry-after": String(this.retryAfterSeconds) } : undefined;
    return Response.json(this.toBody(null), { status: this.status, headers });
  }
}

/** The refusal that an error stands for, or `undefined` if it is a fault. Runs word these errors for the user. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (!(error instanceof DeepError)) return undefined;
  const { code, message } = error;
  switch (code) {
    case "invalid_input":
      return new Refusal(400, message);
    case "thread_not_found":
      return new Refusal(404, message);
    case "thread_deleted":
    case "too_many_threads":
      return new Refusal(409, message);
    case "nothing_to_resume":
      return new Refusal(409, message, { code: "no_such_interrupt" });
    case "message_too_large":
      return new Refusal(413, message);
    case "queue_full":
      return new Refusal(429, message, { retryAfterSeconds: RETRY_SECONDS });
    case "runs_closed":
      return new Refusal(503, "The server is shutting down. Try again.", { retryAfterSeconds: RETRY_SECONDS });
    default:
      return undefined;
  }
}

export function parseOrRefuse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal(400, `The request was refused:\n${z.prettifyError(result.error)}`);
}

/** For a field that the SDK sends empty, and that a client may not fill. */
export const nothing = z.strictObject({}).nullish();
