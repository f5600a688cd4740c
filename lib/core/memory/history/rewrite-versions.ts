import { and, asc, eq, gt } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { type MemoryRow, memoryVersions, type VersionRow } from "@/lib/db/schema/memories";
import { searchTextOf } from "../rows/search-text";
import { versionColumns, versionsOf } from "../rows/versions";

const VERSIONS_AT_ONCE = 50;

/** Changes a memory's earlier versions in place, for text that must not survive even in history. */
export async function rewriteVersions(
  ctx: BankContext,
  memory: MemoryRow,
  changesTo: (version: VersionRow) => Partial<VersionRow>,
): Promise<void> {
  const ofMemory = versionsOf(ctx, memory.id);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const versions: VersionRow[] = await ctx.db
      .select(versionColumns)
      .from(memoryVersions)
      .where(and(ofMemory, gt(memoryVersions.version, after)))
      .orderBy(asc(memoryVersions.version))
      .limit(VERSIONS_AT_ONCE);
    for (const version of versions) {
      const fields = changesTo(version);
      if (Object.keys(fields).length === 0) continue;
      await ctx.db
        .update(memoryVersions)
        .set({ ...fields, search_text: searchTextOf({ ...version, ...fields, key: memory.key }) })
        .where(and(ofMemory, eq(memoryVersions.version, version.version)));
    }
    after = versions.at(-1)?.version;
  }
}
