import type { Draft } from "@/components/data/draft-store";
import type { MemoryForm } from "@/components/data/memory-form";

type Field = keyof MemoryForm;

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The stored memory with the edits on top. Tags combine one by one, so each side's additions and removals hold. */
export function combine(stored: MemoryForm, draft: Draft | null): MemoryForm {
  const form = { ...stored, ...draft?.edits };
  const [mine, base] = [draft?.edits.tags, draft?.base?.tags];
  if (!mine || !base) return form;
  const kept = mine.filter((tag) => stored.tags.includes(tag) || !base.includes(tag));
  return { ...form, tags: [...new Set([...kept, ...stored.tags.filter((tag) => !base.includes(tag))])] };
}

/** The edited fields to which someone else has meanwhile given another value. */
export function conflictsIn(stored: MemoryForm, draft: Draft | null): Field[] {
  return (Object.keys(draft?.edits ?? {}) as Field[]).filter(
    (field) =>
      field !== "tags" &&
      !isSame(stored[field], draft?.base?.[field]) &&
      !isSame(stored[field], draft?.edits[field]),
  );
}
