import { MARKDOWN_NAME } from "@/lib/contract/import-files";
import { decode, type TextSource } from "../input/decode";
import type { UploadedFile } from "../input/unpack";
import type { Item } from "../items";
import type { Reading } from "../reading";
import { readCsv } from "./csv";
import { detectFormat } from "./detect";
import { readHermes } from "./hermes";
import { readJson } from "./json";
import { readMarkdown } from "./markdown";
import { readText } from "./text";

type Reader = (source: TextSource, reading: Reading) => AsyncGenerator<Item>;

const TEXT_READERS = new Map<string, Reader>([
  ["csv", readCsv],
  ["hermes", readHermes],
  ["markdown", readMarkdown],
  ["text", readText],
]);

/** The items of one file, whatever its encoding and format. `onRead` hears of each piece that its reader takes. */
export async function* readFile(
  file: UploadedFile,
  reading: Reading,
  onRead: (length: number) => void,
): AsyncGenerator<Item> {
  const source = await decode(file, reading);
  const isBlank = source.head.trim() === "" && source.head.length < 1024;
  // A note that was emptied still says that its sections have gone.
  if (isBlank && !MARKDOWN_NAME.test(file.name)) return;
  const format = isBlank || file.isIncluded ? "markdown" : (reading.options.format ?? detectFormat(source));
  const read = TEXT_READERS.get(format);
  if (read) reading.formats.add(format);

  let furthest = 0;
  async function* chunks(): AsyncGenerator<string> {
    let position = 0;
    for await (const chunk of source.chunks()) {
      position += chunk.length;
      onRead(Math.max(0, position - furthest));
      furthest = Math.max(furthest, position);
      yield chunk;
    }
  }
  yield* (read ?? readJson)({ ...source, chunks }, reading);
}
