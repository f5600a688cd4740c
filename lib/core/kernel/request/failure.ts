import { DrizzleQueryError } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "../context/cairn";

// SQLSTATE classes: connection, rolled back by the server, out of resources, shutting down, I/O, and read-only.
const UNAVAILABLE_STATE = /^(08|40|53|57|58|25006|55P03)/;
const UNAVAILABLE_SOCKET = /^(ECONN\w+|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/;
const UNAVAILABLE_DRIVER =
  /connection terminated|not queryable|timeout exceeded when trying to connect|pool after calling end|^could not (extend|write|fsync|open|create|read|truncate)\b.*\b(file|directory)\b/i;

/** Turns anything thrown into an error that a caller may see. Faults are logged without the query's values. */
export function asCairnError(cairn: Cairn, thrown: unknown, about: Record<string, unknown> = {}): CairnError {
  if (thrown instanceof CairnError) return thrown;
  // Drizzle's message quotes the statement's parameters, which hold memory contents.
  const cause = thrown instanceof DrizzleQueryError ? thrown.cause : thrown;
  const error: Error & { code?: unknown } = cause instanceof Error ? cause : new Error(String(cause));
  const code = String(error.code ?? "");

  if (
    UNAVAILABLE_STATE.test(code) ||
    UNAVAILABLE_SOCKET.test(code) ||
    UNAVAILABLE_DRIVER.test(error.message)
  ) {
    cairn.log.warn({ ...about, code, reason: error.message }, "database unavailable");
    return new CairnError(
      "database_unavailable",
      "The database is not available. Try again shortly.",
      { retry_after: 1 },
      { cause },
    );
  }
  cairn.log.error({ ...about, err: error }, "unexpected failure");
  return new CairnError(
    "internal",
    "Something went wrong on the server. Its log has the cause.",
    {},
    { cause },
  );
}
