import iconv from "iconv-lite";
import { FileProblem, quote } from "../problems";
import type { Reading } from "../reading";
import type { ByteSource } from "./zip-entries";

export interface TextSource {
  name: string;
  /** The start of the text, for telling its format. */
  head: string;
  chunks(): AsyncIterable<string>;
}

const HEAD_LENGTH = 64 * 1024;
const NAME_THE_ENCODING = "Save it as UTF-8, or name its encoding with the encoding option";
const READ_UNASKED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"];
/** Any bytes pass for Windows-1252, so its commonest rivals are looked for too. A short text can mislead, so they must be named. */
const MUST_BE_NAMED = ["cp1251", "cp1253", "cp932", "gb18030", "cp949"];
const DETECTION = { includeEncodings: [...READ_UNASKED, ...MUST_BE_NAMED], maxBytes: 16 * 1024 * 1024 };

export async function decode(source: ByteSource, reading: Reading): Promise<TextSource> {
  const encoding = reading.options.encoding ?? (await encodingOf(source));
  if (!iconv.encodingExists(encoding)) {
    throw new FileProblem(
      `encoding: ${quote(encoding)} is unknown. Use a name such as utf-8, windows-1251 or gbk.`,
    );
  }
  if (!reading.options.encoding && encoding === "Windows-1252")
    reading.warn(
      "The file is not UTF-8 and was read as Windows-1252. If accents look wrong, set the encoding option.",
    );
  async function* chunks(): AsyncGenerator<string> {
    const decoder = iconv.getDecoder(encoding as iconv.Encoding);
    for await (const bytes of source.bytes()) {
      const text = decoder.write(bytes);
      if (text.includes("\uFFFD"))
        reading.warn(
          `The file holds U+FFFD, or bytes that are not ${encoding} and became that. ${NAME_THE_ENCODING}.`,
        );
      yield text;
    }
    yield decoder.end() ?? "";
  }
  let head = "";
  for await (const chunk of chunks()) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return { name: source.name, head, chunks };
}

async function encodingOf(source: ByteSource): Promise<string> {
  // Its models are large, so a server that imports nothing never loads them.
  const detector = new (await import("jschardet")).chardet.UniversalDetector(DETECTION);
  for await (const bytes of source.bytes()) {
    detector.feed(bytes);
    if (detector.done) break;
  }
  const { encoding } = detector.close();
  if (!encoding)
    throw new FileProblem(
      "This is not a text file. Import JSON Lines, JSON, CSV, Markdown, text, or a zip of those.",
    );
  if (!/^(ascii|utf|windows-1252)/i.test(encoding))
    throw new FileProblem(`The text is not UTF-8, and looks like ${encoding}. ${NAME_THE_ENCODING}.`);
  return encoding.replace(/^ascii$|^utf-8-sig$/i, "utf-8");
}
