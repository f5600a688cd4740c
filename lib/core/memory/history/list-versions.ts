import { and, desc, lt } from "drizzle-orm";
import * as contract from "@/lib/contract/history";
import { VersionNumber } from "@/lib/contract/schemas/memory";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { memoryVersions } from "@/lib/db/schema/memories";
import { requireMemory } from "../rows/lookup";
import { pageLength, withinPageBytes } from "../rows/page-bytes";
import { toVersion, versionColumns, versionsOf } from "../rows/versions";

export const listVersions = implement(contract.listVersions, async (ctx, { id, limit, cursor }) => {
  await requireMemory(ctx, id);
  const below = readCursor(cursor, VersionNumber);
  const newestFirst = desc(memoryVersions.version);
  const page = ctx.db
    .select(versionColumns)
    .from(memoryVersions)
    .where(and(versionsOf(ctx, id), below === undefined ? undefined : lt(memoryVersions.version, below)))
    .orderBy(newestFirst)
    .limit(limit + 1);
  const found = await ctx.db
    .select({ ...versionColumns, ...withinPageBytes(memoryVersions, [newestFirst]) })
    .from(page.as("memory_versions"))
    .orderBy(newestFirst);
  const { rows, next_cursor } = toPage(found, pageLength(found, limit), (row) => row.version);
  return { versions: rows.map(({ fits: _fits, ...row }) => toVersion(row)), next_cursor };
});
