import type { TextSource } from "../input/decode";
import { MAX_RECORD_LENGTH, readLines, recordTooLong } from "../input/lines";
import type { Item } from "../items";

/** Hermes keeps its entries between lines that hold only `§`. */
export async function* readHermes(source: TextSource): AsyncGenerator<Item> {
  const tags = /(^|\/)USER\.md$/i.test(source.name) ? { tags: ["user-profile"] } : {};
  let entry = "";
  let start = 1;
  const finished = (): Item[] =>
    entry === "" ? [] : [{ type: "memory", line: start, fields: { value: entry.trim(), ...tags } }];

  for await (const { text, line } of readLines(source.chunks())) {
    if (text.trim() === "§") {
      yield* finished();
      entry = "";
    } else if (entry !== "" || text.trim() !== "") {
      if (entry === "") start = line;
      entry += `${text.trimEnd()}\n`;
      if (entry.length > MAX_RECORD_LENGTH) throw recordTooLong(start);
    }
  }
  yield* finished();
}
