import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { unstoreUnsafeDrafts } from "../draft-store";
import { outdatePrefetched } from "./page-data";
import { Reloader } from "./reloader";
import { UpdateStream } from "./stream";

/** Keeps the tab's queries current from `firstTurn` on. `visiting` is someone else's public bank that is open. */
export function useUpdates(firstTurn: number, visiting: string | undefined): void {
  const client = useQueryClient();
  const [reloader] = useState(() => new Reloader(client));
  const reached = useRef(firstTurn);
  useEffect(() => reloader.start(), [reloader]);

  useEffect(() => {
    const stream = new UpdateStream({
      turn: reached.current,
      visiting,
      onUpdate(changes, turn) {
        reached.current = turn;
        if (changes.length === 0) return;
        outdatePrefetched(turn);
        reloader.apply(changes);
        if (changes.some(({ kind }) => kind === "everything")) void unstoreUnsafeDrafts();
      },
    });
    return () => stream.stop();
  }, [reloader, visiting]);
}
