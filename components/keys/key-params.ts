import { parseAsString, parseAsStringLiteral } from "nuqs";

export const keyParams = {
  key: parseAsString,
  show: parseAsStringLiteral(["changes", "recalls"]).withDefault("changes"),
  trace: parseAsString,
};

export function keyHref(id: string): string {
  return `/keys?key=${id}`;
}
