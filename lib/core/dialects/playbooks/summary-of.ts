import { sql } from "drizzle-orm";
import { type Json, plainText } from "@/lib/contract/json";

const EXCERPT_LENGTH = 400;

/** What an overview shows of a memory: its summary, or else the start of its text. A key alone tells a model nothing. */
export function summaryOf({
  key,
  summary,
  value,
}: {
  key: string;
  summary: string | null;
  value: Json;
}): string {
  const text = plainText(value);
  const start =
    text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).replace(/\p{Surrogate}$/u, "")}…` : text;
  return summary || start || `[${key}]`;
}

const TEXT = sql`("memories"."value" #>> '{}')`;

/** The same for a row of `memories`, where reading whole values would cost too much. Empty if it has no text. */
export const SUMMARY_OR_START = sql`coalesce(nullif("memories"."summary", ''),
  case when length(${TEXT}) > ${EXCERPT_LENGTH} then left(${TEXT}, ${EXCERPT_LENGTH}) || '…' else ${TEXT} end)`;
