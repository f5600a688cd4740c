import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/history";
import { memoryVersions, type VersionRow } from "@/lib/db/schema/memories";
import { requireMemory, requireVersion } from "../memory/lookup";
import { toMemory } from "../memory/present";
import { editMemories, onlyMemory } from "../memory/write";
import type { BankContext } from "../runner/context";
import { implement } from "../runner/implement";
import { contentsOf, versionColumns, versionsOf } from "./versions";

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
