import { isPlainObject } from "@/lib/contract/json";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import type { Fields } from "../items";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";
import { readTime } from "../values/times";
import { fieldName, withExtras } from "./fields";

// What a note's front matter and name say about it. None of it is ever a reason to refuse the note.

const DATE_FIELDS = [
  "memory_at",
  "date",
  "created",
  "created_at",
  "date_created",
  "creation_date",
  "published",
  "pub_date",
  "updated",
  "updated_at",
  "last_updated",
  "modified",
  "date_modified",
];
const LONGEST_TAG = 256;

function valuesOf(front: Fields, names: string[]): unknown[] {
  const entries = Object.entries(front);
  return names.flatMap((name) =>
    entries.filter(([written]) => fieldName(written) === name).map(([, value]) => value),
  );
}

/** A list, or one text with commas. */
function wordsOf(value: unknown): string[] {
  const items = typeof value === "string" ? value.split(/[,;]|\s(?=#)/) : [value].flat(3);
  return items
    .filter((item) => typeof item === "string" || typeof item === "number")
    .map((item) =>
      String(item)
        .trim()
        .replace(/^["'#[]{1,4}|["'\]]{1,4}$/g, ""),
    )
    .filter((item) => item !== "");
}

/** The front matter as a memory's metadata, with what it nests under `metadata` at the top. */
export function metadataOf(front: Fields): Fields {
  const { metadata, ...rest } = front;
  const { recording, ...all } = isPlainObject(metadata) ? withExtras(metadata, rest) : withExtras({}, front);
  // In a memory, `recording` has a fixed shape, which a meeting note's link does not have.
  return withExtras(all, { imported_recording: recording });
}

export function tagsOf(metadata: Fields): string[] {
  const type = typeof metadata.type === "string" ? [metadata.type] : [];
  const tags = [...type, ...valuesOf(metadata, ["tags", "tag", "imported_tags"])].flatMap(wordsOf);
  return [...new Set(tags)].filter((tag) => tag.length <= LONGEST_TAG).slice(0, MAX_TAGS);
}

/** The other names that wiki links may call the note by. */
export function aliasesOf(metadata: Fields): string[] {
  return valuesOf(metadata, ["aliases", "alias", "title", "name"]).flatMap(wordsOf);
}

/** From the front matter, or else from a name such as `2026-03-02.md`. */
export function dateOf(metadata: Fields, fileName: string, reading: Reading): string | undefined {
  const written = valuesOf(metadata, DATE_FIELDS).filter(
    (value) => (typeof value === "string" && value !== "") || typeof value === "number",
  );
  for (const value of written) {
    const time = readLoosely(String(value).replace(/^\[\[|\]\]$/g, ""), reading);
    if (time) return time;
    reading.warn(
      "A date in front matter is unclear, and was only kept in metadata. Write it as 2024-03-15, or set the date order option.",
    );
  }
  const [, year, , month, day] =
    /(?<!\d)((?:19|20)\d\d)([-_.])(\d\d)\2(\d\d)(?!\d)[^/]*$/.exec(fileName) ?? [];
  return year && readLoosely(`${year}-${month}-${day}`, reading);
}

function readLoosely(text: string, reading: Reading): string | undefined {
  for (const zone of [undefined, "utc"]) {
    try {
      const time = readTime(text, "date", reading, zone);
      if (zone) reading.warn("A time that names no zone was read as UTC. The time zone option changes that.");
      return time;
    } catch (error) {
      if (!(error instanceof FileProblem)) throw error;
    }
  }
  return undefined;
}
