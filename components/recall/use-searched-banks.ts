import { useQueries } from "@tanstack/react-query";
import { call } from "@/components/data/call";
import { useOperation } from "@/components/data/hooks";
import { isCaptureBank } from "@/lib/contract/capture";
import type { Bank } from "@/lib/contract/schemas/bank";

/** As many as a recall that names no bank will search. */
const MOST_BANKS = 200;

/** The banks that were chosen, or with none chosen, those that a recall searches by default. */
export function useSearchedBanks(chosen: readonly string[]): Bank[] {
  const listed = useOperation(
    "listBanks",
    chosen.length === 0 ? { kinds: ["project", "other"], limit: MOST_BANKS } : null,
  );
  const named = useQueries({
    queries: chosen.map((bank) => ({
      queryKey: ["getBank", { bank }],
      queryFn: ({ signal }: { signal: AbortSignal }) => call("getBank", { bank }, signal),
    })),
  });
  if (chosen.length > 0) return named.flatMap(({ data }) => data ?? []);
  return listed.data?.banks.filter((bank) => !isCaptureBank(bank)) ?? [];
}
