import { z } from "zod";
import { isPlainObject, type Json, type JsonObject } from "../json";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const EARLIEST = Date.parse("0001-01-01T00:00:00Z");
const LATEST = Date.parse("9999-12-31T23:59:59.999Z");

export function isUuid(text: string): boolean {
  return UUID.test(text);
}

export const Id = z.guid("must be a UUID").toLowerCase();

/** A time in a request. Without a zone it would mean a different moment on each server. */
export const Time = z.iso
  .datetime({
    offset: true,
    abort: true,
    error:
      "must be a real date and time with a zone, such as 2026-03-01T09:30:00Z or 2026-03-01T09:30:00+09:00",
  })
  .refine(
    (text) => Date.parse(text) >= EARLIEST && Date.parse(text) <= LATEST,
    "must be in the years 1 to 9999",
  );

/** A time in a reply, always UTC. */
export const Timestamp = z.string().meta({ format: "date-time" });

// These two pass the value through as it is. A record schema would drop a key named `__proto__`.
export const JsonValue = z.unknown().refine((value) => value !== undefined, "is required") as z.ZodType<
  Json,
  Json
>;
export const JsonRecord = z
  .unknown()
  .refine(isPlainObject, "must be a JSON object")
  .meta({ type: "object" }) as unknown as z.ZodType<JsonObject, JsonObject>;

/**
 * Zod keeps an issue for every bad item, and one request can hold millions. This shows it a list or a record only as
 * far as the first. It is for those with no short maximum.
 */
export function upToFirstFault<Schema extends z.ZodArray | z.ZodRecord>(schema: Schema): Schema {
  function shorten(sent: unknown): unknown {
    if (schema instanceof z.ZodArray) {
      if (!Array.isArray(sent)) return sent;
      const fault = sent.findIndex((item) => !z.validate(schema.element, item));
      return fault === -1 ? sent : sent.slice(0, fault + 1);
    }
    if (!isPlainObject(sent)) return sent;
    const fault = Object.keys(sent).find(
      (key) => !z.validate(schema.keyType, key) || !z.validate(schema.valueType, sent[key]),
    );
    return fault === undefined ? sent : { [fault]: sent[fault] };
  }
  return z.preprocess(shorten, schema) as unknown as Schema;
}

export const BankRef = z.string().min(1).max(255).describe("A bank's id, or the name of one of your own.");

export const BankName = z
  .string()
  .max(255)
  .refine((name) => name.trim() !== "", "must not be blank")
  .refine((name) => !/\p{Cc}/u.test(name), "must not hold control characters")
  .refine((name) => !isUuid(name), "must not be a UUID, which would be read as a bank's id")
  .meta({ minLength: 1 });

export const BankKind = z.enum(["user", "project", "session", "other"]);
export type BankKind = z.infer<typeof BankKind>;

export const Cursor = z.string().max(4096).describe("The `next_cursor` of the page before.");

/** Spread into the input of a paged list. */
export const PageInput = {
  limit: z.int().min(1).max(200).default(100),
  cursor: Cursor.optional(),
};

export const NextCursor = z.string().nullable().describe("Null on the last page.");

export const Author = z
  .object({ type: z.enum(["account", "key", "job"]), id: z.string().nullable(), name: z.string() })
  .meta({ id: "Author" });
export type Author = z.infer<typeof Author>;

export const Success = z.object({ success: z.literal(true) });
