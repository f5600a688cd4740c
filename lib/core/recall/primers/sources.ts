import { createHash } from "node:crypto";
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { redact } from "@/lib/core/memory/gate/redactor";
import { anyOf } from "@/lib/db/by-bank";
import { primerSources } from "@/lib/db/schema/primers";

/** The part of a primer that one memory went into. */
export interface Contribution {
  source_id: string;
  text: string;
}

function hashOf(line: string): string {
  return createHash("sha256").update(line.trim()).digest("base64url").slice(0, 22);
}

/** A line is still known after a credential has been taken out of it. */
function hashesOf(text: string): string[] {
  const lines = `${text}\n${redact(text)}`.split("\n").filter((line) => line.trim() !== "");
  return [...new Set(lines.map(hashOf))];
}

export async function recordSources(
  ctx: BankContext,
  primerId: string,
  parts: Contribution[],
): Promise<void> {
  if (parts.length === 0) return;
  const known = await ctx.db.select().from(primerSources).where(sourcesOf(ctx, primerId));
  const earlier = new Map(known.map(({ source_id, line_hashes }) => [source_id, line_hashes]));
  const rows = parts.map(({ source_id, text }) => ({
    bank_id: ctx.bank.id,
    primer_id: primerId,
    source_id,
    line_hashes: [...new Set([...(earlier.get(source_id) ?? []), ...hashesOf(text)])],
  }));
  await ctx.db
    .insert(primerSources)
    .values(rows)
    .onConflictDoUpdate({
      target: [primerSources.bank_id, primerSources.primer_id, primerSources.source_id],
      set: { line_hashes: sql`excluded.line_hashes` },
    });
}

function sourcesOf(ctx: BankContext, primerId: string, sourceIds?: string[]): SQL | undefined {
  return and(
    eq(primerSources.bank_id, ctx.bank.id),
    eq(primerSources.primer_id, primerId),
    sourceIds && anyOf(primerSources.source_id, sourceIds),
  );
}

/** Gives a function that takes out of a primer's text the lines written from these memories, or else from any. */
export async function lineRemover(
  ctx: BankContext,
  primerId: string,
  sourceIds?: string[],
): Promise<(text: string) => string> {
  const rows = await ctx.db
    .select()
    .from(primerSources)
    .where(sourcesOf(ctx, primerId, sourceIds));
  const hashes = new Set(rows.flatMap(({ line_hashes }) => line_hashes));
  return (text) => {
    const lines = text.split("\n");
    const kept = lines.filter((line) => !hashes.has(hashOf(line)));
    return kept.length === lines.length ? text : kept.join("\n").trim();
  };
}

export async function dropSources(ctx: BankContext, primerId: string, sourceIds: string[]): Promise<void> {
  await ctx.db.delete(primerSources).where(sourcesOf(ctx, primerId, sourceIds));
}
