import type { InputOf } from "@/lib/contract";
import type { Bank } from "@/lib/contract/schemas/bank";

/** The banks that the sidebar and Home list. There can be thousands of end users, whose banks are under Users. */
export const LISTED_BANKS: Pick<InputOf<"listBanks">, "kinds"> = { kinds: ["project", "other"] };

export const HOME_BANKS: InputOf<"listBanks"> = { ...LISTED_BANKS, counts: true, limit: 6 };

export function isListedBank({ kind }: Bank): boolean {
  return kind === "project" || kind === "other";
}
