import type { TextSource } from "../input/decode";
import { readLines } from "../input/lines";
import type { Item } from "../items";

// Up to three digits, so that "2019. A good year" keeps its year.
const LIST_MARK = /^(?:[-*+•◦▪‣–—]|\d{1,3}[.)])(?:\s+|$)/;
const RULE_OR_FENCE = /^(?:[-*_=]{3,}|```\w*)$/;

/** One fact per line, with or without list marks. */
export async function* readText(source: TextSource): AsyncGenerator<Item> {
  for await (const { text, line } of readLines(source.chunks())) {
    const value = text.trim().replace(LIST_MARK, "");
    if (value !== "" && !RULE_OR_FENCE.test(value)) yield { type: "memory", line, fields: { value } };
  }
}
