import { sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { memories } from "@/lib/db/schema/memories";
import { contentBytes } from "../rows/page-bytes";
import { probe } from "../rows/probe";
import type { Write } from "./write";

function sentBytes({ value, metadata, summary, description }: Write): number {
  return Buffer.byteLength(JSON.stringify([value, metadata, summary, description]));
}

/** A batch's reply holds each memory whole, however little was sent. One that would be too large is refused before any change. */
export async function requireRoomForReply(
  ctx: BankContext,
  by: "key" | "id",
  writes: Write[],
): Promise<void> {
  if (writes.length < 2) return;
  const names = [...new Set(writes.flatMap((write) => write[by] ?? []))];
  if (names.length === 0) return;
  const stored = await ctx.db
    .select({ name: sql<string>`${memories[by]}`, bytes: contentBytes(memories) })
    .from(memories)
    .where(probe(ctx, by, names));

  const most = ctx.cairn.settings.limits.replyBytes;
  const largest = new Map<string | undefined, number>(stored.map(({ name, bytes }) => [name, bytes]));
  let total = 0;
  for (const write of writes) {
    const name = by === "id" ? write.id?.toLowerCase() : write.key;
    const bytes = Math.max(largest.get(name) ?? 0, sentBytes(write));
    total += bytes;
    if (name !== undefined) largest.set(name, bytes);
  }
  if (total > most) {
    throw new CairnError(
      "too_large",
      `These memories hold more than ${most} bytes together, so nothing was changed. Send fewer at a time.`,
    );
  }
}
