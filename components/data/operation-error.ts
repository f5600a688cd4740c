import type { ErrorBody, ErrorCode } from "@/lib/contract/errors";
import { inPlainWords } from "./plain-words";

/** A refusal. Its `message` is worded for a person, and `details.error` is what the API said. */
export class OperationError extends Error {
  readonly code: ErrorCode;
  readonly #problems: Map<string, string>;

  constructor(readonly details: ErrorBody) {
    const { message, problems } = inPlainWords(details);
    super(message);
    this.code = details.code;
    this.#problems = problems;
  }

  /** What is wrong with one input, such as `rules.trace_days`, worded to stand under its field. */
  at(field: string): string | undefined {
    return this.#problems.get(field);
  }
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof OperationError && error.code === code;
}

/** The server says that it is gone, or no longer for this account to see. */
export function isOutOfReach(error: unknown): boolean {
  return hasCode(error, "not_found") || hasCode(error, "forbidden") || hasCode(error, "unauthorized");
}
