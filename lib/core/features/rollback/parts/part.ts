import type { PartKind } from "@/lib/contract/schemas/rollback";
import type { BankContext } from "@/lib/core/kernel/context/context";

/** Takes something from the state that the selected changes left back to the one that they found. Null is absent. */
export interface PartUndo {
  kind: PartKind;
  id: string;
  from: string | null;
  to: string | null;
  /** How many things it stands for. Default: one. */
  count?: number;
  /** Ids of the memories that it changed together with. If one of them is left as it is, so is this. */
  follows?: string[];
  /** The operation that made the change. */
  operation: string;
}

/** One kind of thing, other than a memory, that a rollback undoes. */
export interface Part {
  /** Those of the wanted undos that are still in their `from` state and can go back. `planned` holds earlier kinds'. */
  find(ctx: BankContext, wanted: PartUndo[], planned: PartUndo[]): Promise<PartUndo[]>;
  /** Carries them out, and records that, so that it can be undone in turn. */
  put(ctx: BankContext, undos: PartUndo[]): Promise<void>;
}

export function recordUndos(ctx: BankContext, kind: string, undos: PartUndo[]): void {
  const parts = undos.map(({ kind, id, from, to }) => ({ kind, id, before: from, after: to }));
  if (parts.length > 0) ctx.record({ kind, detail: { parts } });
}
