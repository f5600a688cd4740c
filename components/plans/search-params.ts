import { parseAsString, parseAsStringLiteral } from "nuqs";

export const planParams = {
  plan: parseAsString,
  view: parseAsStringLiteral(["graph", "outline"] as const).withDefault("graph"),
};

export function planHref(bankId: string, planKey: string): string {
  return `/banks/${bankId}/plans?${new URLSearchParams({ plan: planKey })}`;
}
