import { CairnError } from "@/lib/contract/errors";
import type { Resolution } from "@/lib/contract/schemas/rollback";
import type { Undo } from "./plan";

function settle(undo: Undo, { to, if_event }: Resolution): Undo {
  if (if_event !== undefined && if_event !== undo.lastEvent) return undo;
  if (to === "original") return { ...undo, conflict: null };
  if (undo.theirs) return { ...undo, conflict: null, action: "restore", target: undo.theirs };
  throw new CairnError(
    "invalid_input",
    `resolve: ${JSON.stringify(undo.current.key)} has no "theirs" to go back to. Use "original", or leave it out.`,
  );
}

/** Applies a person's decisions. One about a memory that is not in conflict has no effect. */
export function resolveConflicts(undos: Undo[], resolutions: Resolution[]): Undo[] {
  const decided = new Map(resolutions.map((one) => [`${one.bank_id ?? ""} ${one.key}`, one]));
  const usedWithoutBank = new Set<string>();
  return undos.map((undo) => {
    const { bank_id, key } = undo.current;
    const resolution = decided.get(`${bank_id} ${key}`) ?? decided.get(` ${key}`);
    if (!undo.conflict || !resolution) return undo;
    if (!resolution.bank_id) {
      if (usedWithoutBank.has(key)) {
        const message = `resolve: ${JSON.stringify(key)} is a conflict in several banks. Add bank_id.`;
        throw new CairnError("invalid_input", message);
      }
      usedWithoutBank.add(key);
    }
    return settle(undo, resolution);
  });
}
