import { createHash } from "node:crypto";
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { JsonObject } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { canonicalJson } from "@/lib/core/kernel/text/canonical-json";
import { anyOf } from "@/lib/db/by-bank";
import { setAside } from "@/lib/db/schema/events";

type Kind = typeof setAside.$inferSelect.kind;

export function setAsideOf(ctx: BankContext, kind: Kind, ownerId: string, names?: string[]): SQL {
  const owned = and(
    eq(setAside.bank_id, ctx.bank.id),
    eq(setAside.kind, kind),
    eq(setAside.owner_id, ownerId),
  );
  return sql`${and(owned, names && anyOf(setAside.name, names))}`;
}

/** Names contents in an event, which may not hold them. */
export function digestOf(contents: JsonObject): string {
  return createHash("sha256")
    .update(JSON.stringify(canonicalJson(contents)))
    .digest("base64url");
}

/** Keeps contents that are about to be replaced or removed. Gives the name that finds them again. */
export async function putAside(
  ctx: BankContext,
  kind: Kind,
  owner_id: string,
  contents: JsonObject,
  name = digestOf(contents),
): Promise<string> {
  await ctx.db
    .insert(setAside)
    .values({ bank_id: ctx.bank.id, kind, owner_id, name, contents })
    .onConflictDoUpdate({
      target: [setAside.bank_id, setAside.kind, setAside.owner_id, setAside.name],
      set: { contents },
    });
  return name;
}

export async function findSetAside(
  ctx: BankContext,
  kind: Kind,
  ownerId: string,
  name: string,
): Promise<JsonObject | undefined> {
  const [row] = await ctx.db
    .select()
    .from(setAside)
    .where(setAsideOf(ctx, kind, ownerId, [name]));
  return row?.contents;
}

/** For a permanent delete, which must leave no copy. */
export async function discardSetAside(
  ctx: BankContext,
  kind: Kind,
  ownerId: string,
  names?: string[],
): Promise<void> {
  await ctx.db.delete(setAside).where(setAsideOf(ctx, kind, ownerId, names));
}
