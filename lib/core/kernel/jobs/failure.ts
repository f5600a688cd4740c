import { DrizzleQueryError } from "drizzle-orm";
import pg from "pg";
import { repairText } from "@/lib/contract/json";

/** Why a job failed, in words that are safe to keep: database and parser errors quote the text that they met. */
export function describeFailure(error: unknown): string {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  if (cause instanceof pg.DatabaseError) return `The database refused a query (SQLSTATE ${cause.code}).`;
  if (error instanceof DrizzleQueryError) return "The database could not be reached.";
  if (!(error instanceof Error) || error instanceof SyntaxError)
    return "It met an error. See the server's log.";
  return repairText(error.message.slice(0, 300));
}
