import { z } from "zod";
import { isPlainObject } from "@/lib/contract/json";

export interface LongList {
  path: PropertyKey[];
  limit: number;
}

function limitOf(schema: z.ZodArray | z.ZodRecord): number {
  if (schema instanceof z.ZodRecord) return Number(schema.meta()?.maxProperties ?? Number.POSITIVE_INFINITY);
  const limit = schema.def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength);
  return limit?._zod.def.maximum ?? Number.POSITIVE_INFINITY;
}

function findAmong(
  children: Iterable<[PropertyKey, unknown]>,
  schemaOf: (key: PropertyKey) => unknown,
): LongList | undefined {
  for (const [key, child] of children) {
    const found = typeof child === "object" ? findLongList(schemaOf(key), child) : undefined;
    if (found) return { ...found, path: [key, ...found.path] };
  }
  return undefined;
}

/** The first list or record that is longer than its schema allows. Zod would parse every item before it counted them. */
export function findLongList(schema: unknown, sent: unknown): LongList | undefined {
  if (schema instanceof z.ZodPipe) return findLongList(schema.in, sent) ?? findLongList(schema.out, sent);
  if (schema instanceof z.ZodArray && Array.isArray(sent)) {
    const limit = limitOf(schema);
    return sent.length > limit ? { path: [], limit } : findAmong(sent.entries(), () => schema.element);
  }
  if (schema instanceof z.ZodRecord && isPlainObject(sent)) {
    const limit = limitOf(schema);
    return Object.keys(sent).length > limit ? { path: [], limit } : undefined;
  }
  if (schema instanceof z.ZodObject && isPlainObject(sent)) {
    const fields = Object.keys(schema.shape).map((field): [string, unknown] => [field, sent[field]]);
    return findAmong(fields, (field) => schema.shape[field as string]);
  }
  // Optional, nullable and the like.
  if (schema instanceof z.ZodType && "innerType" in schema.def)
    return findLongList(schema.def.innerType, sent);
  return undefined;
}
