import type { ImportFormat } from "@/lib/contract/schemas/transfer";
import type { Fields, Item } from "../items";
import type { Reading } from "../reading";

/** One product's JSON, read a record at a time. */
export interface JsonFormat {
  name: ImportFormat;
  /** Whether a file whose first record is this one is of this format. */
  matches(record: Fields): boolean;
  /** It stores none of a record's numbers, so one that cannot be kept exactly does no harm. */
  ignoresNumbers?: boolean;
  /** Called once per file, so that a reader can remember earlier records. */
  start(reading: Reading): JsonReader;
}

export interface JsonReader {
  read(record: unknown, line: number): Item[];
  /** Sees what surrounds the records in a wrapping object. */
  readOther?(member: string, value: unknown): void;
  finish?(): void;
}
