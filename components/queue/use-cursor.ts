import { useState } from "react";

export interface Cursor {
  /** Of the open item. */
  index: number;
  /** Opens an item, as soon as it is in the list. */
  open: (id: string | undefined) => void;
}

/** The open item stays open when others arrive. When it leaves, the one after it takes its place. */
export function useCursor(ids: string[]): Cursor {
  const [place, setPlace] = useState<{ id?: string; index: number; awaited?: string }>({ index: 0 });
  const hasArrived = place.awaited !== undefined && ids.includes(place.awaited);
  const found = ids.indexOf((hasArrived ? place.awaited : place.id) ?? "");
  const index = found >= 0 ? found : Math.max(0, Math.min(place.index, ids.length - 1));
  if (hasArrived || ids[index] !== place.id || index !== place.index)
    setPlace({ id: ids[index], index, awaited: hasArrived ? undefined : place.awaited });
  return { index, open: (awaited) => setPlace((before) => ({ ...before, awaited })) };
}
