import { DrizzleQueryError } from "drizzle-orm";
import pg from "pg";
import pino, { type DestinationStream, type Logger } from "pino";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import type { Settings } from "./settings/settings";

interface LoggedError {
  type: string;
  message?: string;
  code?: unknown;
  frames?: string[];
  cause?: LoggedError;
}

let standardError: DestinationStream | undefined;

// A slow reader or a full disk costs log lines, never requests.
function openStandardError(): DestinationStream {
  return pino.destination({ dest: 2, sync: false, maxLength: 4 * 2 ** 20 }).on("error", () => {});
}

/** JSON lines on standard error, which leaves standard output to the command being run. */
export function createLog(level: Settings["logLevel"], destination?: DestinationStream): Logger {
  standardError ??= openStandardError();
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination ?? standardError,
  );
}

// Their messages quote parameters, rows, keys or the JSON being parsed, any of which may be a memory.
const QUOTING = [CairnError, DrizzleQueryError, pg.DatabaseError, SyntaxError, z.core.$ZodError];

function quotesData(error: Error): boolean {
  // A model service's refusal, which can repeat the text and the API key that it was sent.
  const isReply = "headers" in error && error.headers !== undefined;
  return isReply || QUOTING.some((type) => error instanceof type);
}

function describeError(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.constructor.name,
    message: quotesData(error) ? undefined : error.message,
    code: "code" in error ? error.code : undefined,
    frames: error.stack
      ?.replace(error.message, "")
      .split("\n")
      .filter((line) => line.startsWith("    at "))
      .map((line) => line.trim()),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}
