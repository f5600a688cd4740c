import { DateTime } from "luxon";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { type Json, type JsonObject, parseJson } from "@/lib/contract/json";
import { isEmpty } from "./call";

const EntityId = z.union([z.string(), z.int().transform(String)], "must be text").optional();

export const EntityIds = { user_id: EntityId, agent_id: EntityId, app_id: EntityId, run_id: EntityId };

function moment(dayMeans: "start" | "end"): z.ZodType<string, string | number> {
  return z.union([z.string(), z.number()]).transform((sent, check) => {
    const text = /^\d{4}-\d\d-\d\d/.test(String(sent)) ? String(sent).replace(" ", "T") : "";
    const time = /^\d+(\.\d+)?$/.test(String(sent))
      ? DateTime.fromSeconds(Number(sent), { zone: "utc" })
      : DateTime.fromISO(text, { zone: "utc" }).plus({
          days: dayMeans === "end" && !text.includes("T") ? 1 : 0,
        });
    if (time.isValid && time.year <= 9999) return time.toJSDate().toISOString();
    check.addIssue("must be a date such as 2026-03-01, an ISO 8601 time, or seconds since 1970");
    return z.NEVER;
  });
}

/** A time without a zone is UTC. */
export const Moment = moment("start");
/** A date alone includes the whole of that day. */
export const EndMoment = moment("end");

/** In a query, Mem0's Python client writes an object as Python prints it. */
export const PrintedObject = z.string().transform((text, check): Json => {
  const python: Record<string, string> = { True: "true", False: "false", None: "null" };
  try {
    return parseJson(
      text.replace(/"(?:[^"\\]|\\.)*"|'([^'\\]*)'|True|False|None/g, (token, quoted?: string) =>
        quoted === undefined ? (python[token] ?? token) : JSON.stringify(quoted),
      ),
    );
  } catch {
    check.addIssue("must be a JSON object");
    return z.NEVER;
  }
});

/** Joins `filters` and the options beside it that also filter. An empty option asks for nothing. */
export function allOf(filters: Json | undefined, beside: Record<string, Json | undefined>): JsonObject {
  const options = Object.fromEntries(
    Object.entries(beside).filter(([, value]) => !isEmpty(value)),
  ) as JsonObject;
  const parts = [filters, options].filter((part) => !isEmpty(part)) as JsonObject[];
  const [first] = parts;
  if (first) return parts.length === 1 ? first : { AND: parts };
  throw new CairnError(
    "invalid_input",
    "Say whose memories you mean: give a user_id, agent_id, app_id or run_id.",
  );
}
