import type { UseQueryResult } from "@tanstack/react-query";
import type { OperationError } from "@/components/data/call";
import { useOperation } from "@/components/data/hooks";
import type { InputOf, OutputOf } from "@/lib/contract";

export interface TypedSearch {
  query: string;
  exact: boolean;
}

/** Text in double quotes is exact, as it is in most search boxes. */
export function readSearch(typed: string, exact = false): TypedSearch {
  const quoted = /^\s*["“]([^"“”]+)["”]\s*$/.exec(typed)?.[1];
  if (quoted) return { query: quoted, exact: true };
  return { query: exact ? typed : typed.trim(), exact };
}

/** Ranks as recall does, reading dates in the browser's zone. It leaves no trace and counts as no use. */
export function useSearch(
  input: InputOf<"searchMemories"> | null,
  keepPrevious = false,
): UseQueryResult<OutputOf<"searchMemories">, OperationError> {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return useOperation("searchMemories", input && { ...input, time_zone: timeZone }, { keepPrevious });
}
