import type { Changed } from "@/lib/contract/updates";

/** Null stands for a write whose effect is not known, such as one that failed because the page was out of date. */
let unshown: (Changed | null)[] = [];

export function noteOwnWrite(changes: Changed[] | undefined): void {
  unshown.push(...(changes?.length ? changes : [null]));
}

/** What this tab's writes have changed since it last reloaded for them, or null if that is not known. */
export function takeOwnChanges(): Changed[] | null {
  const taken = [...unshown];
  // Writes that were answered together ask in the same task, and each must get the whole answer.
  setTimeout(() => {
    unshown = unshown.filter((change) => !taken.includes(change));
  });
  return taken.length > 0 && taken.every((change) => change !== null) ? taken : null;
}
