import { parseAsString, parseAsStringLiteral } from "nuqs";

export const traceParams = {
  bank: parseAsString,
  show: parseAsStringLiteral(["all", "empty"]).withDefault("all"),
  /** A memory's id. */
  delivering: parseAsString,
  run: parseAsString,
  trace: parseAsString,
};
