import * as contract from "@/lib/contract/browse";
import { CairnError } from "@/lib/contract/errors";
import { amendNote } from "@/lib/core/features/notes/propose-note";
import { implement } from "@/lib/core/kernel/request/implement";
import { isInForce } from "@/lib/core/memory/rows/live";
import { requireMemory, requireVersion } from "@/lib/core/memory/rows/lookup";
import { toMemory } from "@/lib/core/memory/rows/present";
import { reviseMemories } from "@/lib/core/memory/write/write";

export const correctNote = implement(
  contract.correctNote,
  async (ctx, { bank: _bank, id, value, if_version, ...edited }) => {
    const note = await requireMemory(ctx, id);
    requireVersion(note, if_version);
    if (note.kind !== "note") throw new CairnError("conflict", "This memory is no note. Edit it directly.");
    if (!isInForce(note)) {
      throw new CairnError(
        "conflict",
        "This note is archived, replaced or waiting for review, so it cannot be corrected here.",
      );
    }
    const corrected = await amendNote(ctx, note, value);
    const { summary, description, tier, priority, is_locked, retention_policy, run_id, parent_key } = note;
    const kept = { summary, description, tier, priority, is_locked, retention_policy, run_id, parent_key };
    const fields = { ...kept, expires_at: note.expires_at?.toISOString(), ...edited };
    await reviseMemories(ctx, [{ current: corrected, fields }]);
    return toMemory(await requireMemory(ctx, corrected.id));
  },
);
