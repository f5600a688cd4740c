import type { BankContext } from "@/lib/core/kernel/context/context";
import { flushEvents } from "@/lib/core/kernel/request/events";
import { type Revision, reviseMemories } from "@/lib/core/memory/write/write";
import { inPages } from "../../pieces";
import { refusedAt, type Tally } from "../tally";
import type { WrittenFile } from "./outline";
import { storedSections } from "./stored-sections";

/** Archives the sections that these files no longer have, and puts the rest in the files' order. */
export async function archiveGone(ctx: BankContext, files: WrittenFile[], tally: Tally): Promise<void> {
  // The sections that were just added are known as sections by their events.
  await flushEvents(ctx);
  const written = new Set(files.flatMap(({ sections }) => sections.map(({ key }) => key)));
  for (const page of inPages(files.filter(({ isKnown }) => isKnown))) {
    const stored = await storedSections(
      ctx,
      page.map(({ document }) => document),
    );
    const gone: Revision[] = [];
    const moved: Revision[] = [];
    for (const { document, sections } of page) {
      const positions = new Map(sections.map(({ key }, index) => [key, index]));
      let end = sections.length;
      for (const { isEdited, ...current } of stored.get(document) ?? []) {
        const position = positions.get(current.key) ?? end++;
        const fields = current.document_id === null ? {} : { document_position: position };
        const hasGone = !written.has(current.key) && !current.is_archived;
        if (hasGone && !isEdited && !current.is_locked) {
          gone.push({ current, fields: { ...fields, is_archived: true } });
          tally.noteArchived(current);
          continue;
        }
        if (hasGone)
          tally.reading.warn(
            "A section that is no longer in its file was kept, since a person has edited or locked it.",
            current.key,
          );
        if (current.document_position !== position) moved.push({ current, fields });
      }
    }
    await reviseMemories(ctx, gone).catch((error: unknown) => {
      throw refusedAt(error, []);
    });
    // A place in the document is nothing that a lock guards.
    await reviseMemories(ctx, moved, { hold: "bypass" });
  }
}
