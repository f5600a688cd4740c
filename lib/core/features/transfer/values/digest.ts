import { createHash } from "node:crypto";
import { isPlainObject } from "@/lib/contract/json";

/** JSON with every object's keys in order, so that equal values give equal text. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    isPlainObject(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** Stored keys and ids are made from this. If it changed, importing a file again would duplicate it. */
export function digest(value: unknown, bytes = 12): string {
  return createHash("sha256").update(canonical(value)).digest().toString("hex", 0, bytes);
}

/** A version 8 UUID that is the same for the same value. */
export function stableUuid(value: unknown): string {
  return digest(value, 15).replace(/^(.{8})(.{4})(.{3})(.{3})/, "$1-$2-8$3-8$4-");
}
