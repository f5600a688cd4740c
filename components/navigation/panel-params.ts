import { parseAsInteger, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useCallback } from "react";

export const NEW_MEMORY = "new";

export const panelParams = {
  panel: parseAsStringLiteral(["edit", "history", "details"]).withDefault("edit"),
  from_version: parseAsInteger,
  to_version: parseAsInteger,
};

/** The memory that is open beside a page, kept in the URL so that Back closes it. */
export function useOpenMemory(): [id: string | null, open: (id: string | null, history?: "push") => void] {
  const [{ memory }, setParams] = useQueryStates({ memory: parseAsString, ...panelParams });
  // Stepping from one memory to the next would otherwise fill the browser's history.
  const usual = memory === null ? "push" : "replace";
  const open = useCallback(
    (id: string | null, history: "push" | "replace" = usual) =>
      void setParams({ memory: id, from_version: null, to_version: null }, { history }),
    [setParams, usual],
  );
  return [memory, open];
}
