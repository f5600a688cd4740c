import type { BankContext } from "@/lib/core/kernel/context/context";
import { breathe } from "../../breathe";
import { groupBy, PAGE_ROWS } from "../../pieces";
import type { StagedMemory } from "../records";
import type { Stage } from "../stage";
import type { Tally } from "../tally";
import { IDENTICAL, likeness, type Passage } from "./likeness";
import { type StoredSection, storedSections } from "./stored-sections";

export interface Placement {
  /** The document that the file is written to: its own name, or a numbered one. */
  document: string;
  /** The document is in the bank already. */
  isKnown: boolean;
}

interface Namesakes {
  name: string;
  isEmpty: boolean;
  closest: string;
  likeness: number;
  /** A name for it beside those. */
  free: string;
}

/** Decides for each Markdown file, by its name, whether it is a new version of a document in the bank or another file. */
export async function placeDocuments(
  ctx: BankContext,
  stage: Stage,
  tally: Tally,
): Promise<Map<string, Placement>> {
  const { documents, options } = tally.reading;
  const placements = new Map<string, Placement>();
  const contested: Namesakes[] = [];
  for await (const files of filesOf(stage, [...documents.byName.keys()])) {
    const stored = await storedSections(ctx, [...files.keys()]);
    const numbered = groupBy([...stored.keys()], (name) => /^(.*) \(\d+\)$/.exec(name)?.[1] ?? "");
    for (const [name, passages] of files) {
      await breathe();
      placements.set(name, { document: name, isKnown: stored.has(name) });
      if (!stored.has(name)) continue;
      const rivals = [name, ...(numbered.get(name) ?? []).filter((other) => !documents.byName.has(other))];
      const isTaken = (other: string): boolean =>
        (other !== name && documents.byName.has(other)) || live(stored.get(other)).length > 0;
      let free = name;
      for (let number = 2; isTaken(free); number += 1) free = `${name} (${number})`;
      const [closest] = rivals
        .map((rival) => ({
          closest: rival,
          likeness: likeness(name, passages, comparable(stored.get(rival))),
        }))
        .sort((a, b) => b.likeness - a.likeness);
      if (closest) contested.push({ name, isEmpty: passages.length === 0, free, ...closest });
    }
  }

  // In a folder that is plainly the same one, a note that was rewritten from scratch is still that note.
  const telling = contested.filter(({ isEmpty }) => !isEmpty);
  const isSameFolder = 2 * telling.filter((file) => file.likeness > 0).length >= telling.length;
  for (const { name, closest, likeness, free } of contested) {
    const choice = options.same_name ?? (likeness > 0 || isSameFolder ? "replace" : "beside");
    const document = choice === "replace" || likeness === IDENTICAL ? closest : free;
    placements.set(name, { document, isKnown: true });
    if (likeness !== IDENTICAL && free !== name)
      tally.noteNamesake({ file: documents.byName.get(name)?.file ?? name, document_id: document, choice });
  }
  return placements;
}

function live(sections: StoredSection[] = []): StoredSection[] {
  return sections.filter(({ is_archived }) => !is_archived);
}

/** A document whose import was rolled back is known by what it held. */
function comparable(sections: StoredSection[] = []): StoredSection[] {
  return live(sections).length > 0 ? live(sections) : sections;
}

/** The sections of each file, some files at a time. A file's sections follow each other in the stage. */
async function* filesOf(stage: Stage, names: string[]): AsyncGenerator<Map<string, Passage[]>> {
  const empty = new Set(names);
  let pending = new Map<string, Passage[]>();
  for await (const batch of stage.firstRecords()) {
    let last: string | undefined;
    for (const { section, memory } of batch) {
      if (!section) continue;
      last = section.document;
      empty.delete(last);
      if (!pending.has(last)) pending.set(last, []);
      pending.get(last)?.push({ value: memory.value, description: memory.description });
    }
    const unfinished = [...pending].filter(([name]) => name === last);
    if (last !== undefined) pending.delete(last);
    if (pending.size > 0) yield pending;
    pending = new Map(unfinished);
  }
  for (const name of empty) {
    pending.set(name, []);
    if (pending.size < PAGE_ROWS) continue;
    yield pending;
    pending = new Map();
  }
  if (pending.size > 0) yield pending;
}

/** A section under the name that its file was given. */
export function placed(staged: StagedMemory, placements: Map<string, Placement>): StagedMemory {
  const name = staged.section?.document;
  const document = name === undefined ? undefined : placements.get(name)?.document;
  if (name === undefined || document === undefined || document === name) return staged;
  const { key } = staged.memory;
  const number = document.slice(name.length);
  const renamed = key.startsWith(`${name}/`) ? document + key.slice(name.length) : key + number;
  return { ...staged, memory: { ...staged.memory, key: renamed, document_id: document } };
}
