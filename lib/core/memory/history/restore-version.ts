import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/history";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { memoryVersions, type VersionRow } from "@/lib/db/schema/memories";
import { requireMemory, requireVersion } from "../rows/lookup";
import { toMemory } from "../rows/present";
import { contentsOf, versionColumns, versionsOf } from "../rows/versions";
import { editMemories, onlyMemory } from "../write/write";

async function earlierVersion(ctx: BankContext, id: string, version: number): Promise<VersionRow> {
  const [earlier] = await ctx.db
    .select(versionColumns)
    .from(memoryVersions)
    .where(and(versionsOf(ctx, id), eq(memoryVersions.version, version)));
  if (!earlier)
    throw new CairnError(
      "not_found",
      `This memory has no version ${version}. List its versions to see those kept.`,
    );
  return earlier;
}

export const restoreVersion = implement(contract.restoreVersion, async (ctx, { id, version, if_version }) => {
  const current = await requireMemory(ctx, id);
  requireVersion(current, if_version);
  const wanted = version === current.version ? current : await earlierVersion(ctx, id, version);
  // Keeps what it replaces, so a restore can be undone too.
  const fields = contentsOf(wanted);
  return toMemory(onlyMemory(await editMemories(ctx, [{ current, fields }], { hold: "review" })));
});
