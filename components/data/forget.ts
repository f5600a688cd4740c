import type { Query, QueryClient } from "@tanstack/react-query";
import { hasCode, isOutOfReach, onDestroyed } from "./call";
import { dropOrphanedDrafts, stopStoringDrafts, unstoreUnsafeDrafts } from "./draft-store";

// What keeps deleted text out of this tab. A result is dropped as soon as nothing shows it (`gcTime: 0`),
// and what is shown is read again after every change, so only the cases below are left.

/** A failed reload keeps the last result, which is wrong once the server says that it is gone or no longer ours. */
export function forgetIfOutOfReach(error: Error, query: Pick<Query, "setState">): void {
  if (isOutOfReach(error)) query.setState({ data: undefined });
  if (hasCode(error, "unauthorized")) stopStoringDrafts();
}

/** Starts watching for text that has gone for good. Returns the way to stop. */
export function watchForDeletes(client: QueryClient): () => void {
  const stopListening = onDestroyed(() => {
    // Scans and very long lists hold still through ordinary changes. A failure is shown from the query's state.
    for (const query of client.getQueryCache().findAll({ predicate: (one) => one.isStatic() }))
      query.fetch(undefined, { cancelRefetch: true }).catch(() => undefined);
    void dropOrphanedDrafts();
  });
  void unstoreUnsafeDrafts();
  window.addEventListener("focus", unstoreUnsafeDrafts);
  return () => {
    stopListening();
    window.removeEventListener("focus", unstoreUnsafeDrafts);
  };
}
