import iconv from "iconv-lite";
import { FileProblem, quote } from "../problems";
import type { Reading } from "../reading";
import type { ByteSource } from "./unpack";

export interface TextSource {
  name: string;
  /** The start of the text, for telling its format. */
  head: string;
  chunks(): AsyncIterable<string>;
}

const HEAD_LENGTH = 64 * 1024;
const NAME_THE_ENCODING =
  "Save it as UTF-8, or name its encoding with the encoding option (such as shift_jis).";

export async function decode(source: ByteSource, reading: Reading): Promise<TextSource> {
  const encoding = reading.options.encoding ?? (await detectEncoding(source, reading));
  if (!iconv.encodingExists(encoding)) {
    throw new FileProblem(
      `encoding: ${quote(encoding)} is unknown. Use a name such as utf-8, windows-1251 or gbk.`,
    );
  }
  async function* chunks(): AsyncGenerator<string> {
    const decoder = iconv.getDecoder(encoding as iconv.Encoding);
    for await (const bytes of source.bytes()) yield decoder.write(bytes);
    yield decoder.end() ?? "";
  }
  let head = "";
  for await (const chunk of chunks()) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return { name: source.name, head, chunks };
}

async function detectEncoding(source: ByteSource, reading: Reading): Promise<string> {
  for await (const start of source.bytes()) {
    const wide = wideEncoding(start);
    if (wide) return wide;
    if (looksBinary(start)) {
      throw new FileProblem(
        "This is not a text file. Import JSON Lines, JSON, CSV, Markdown, text, or a zip of those.",
      );
    }
    break;
  }
  if (await isUtf8(source)) return "utf-8";
  await requireWestern(source);
  reading.warn(
    "The file is not UTF-8 and was read as Windows-1252. If accents look wrong, set the encoding option.",
  );
  return "windows-1252";
}

function wideEncoding(start: Buffer): string | undefined {
  const mark = start.subarray(0, 4).toString("hex");
  if (mark === "fffe0000" || mark === "0000feff") return "utf-32";
  if (mark.startsWith("fffe")) return "utf-16le";
  if (mark.startsWith("feff")) return "utf-16be";
  // Without a byte order mark, UTF-16 shows in the zero half of each Latin letter.
  const sample = start.subarray(0, 2048);
  const zeros = (parity: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(1) > sample.length / 4 && zeros(0) < sample.length / 20) return "utf-16le";
  if (zeros(0) > sample.length / 4 && zeros(1) < sample.length / 20) return "utf-16be";
  return undefined;
}

function looksBinary(start: Buffer): boolean {
  const sample = start.subarray(0, 4096);
  const controls = sample.filter((byte) => byte < 9 || (byte > 13 && byte < 27)).length;
  return sample.toString("latin1", 0, 5) === "%PDF-" || (controls > 3 && controls > sample.length / 20);
}

async function isUtf8(source: ByteSource): Promise<boolean> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const bytes of source.bytes()) decoder.decode(bytes, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** Any bytes decode as Windows-1252, so check that they look like it: accents stand alone among plain letters. */
async function requireWestern(source: ByteSource): Promise<void> {
  const decoder = new TextDecoder();
  let line = 1;
  let firstBadLine: number | undefined;
  let isWestern = true;
  for await (const bytes of source.bytes()) {
    const text = decoder.decode(bytes, { stream: true });
    const bad = text.indexOf("\uFFFD");
    if (firstBadLine === undefined && bad >= 0)
      firstBadLine = line + text.slice(0, bad).split("\n").length - 1;
    line += text.split("\n").length - 1;
    const holdsUtf8 = /[\u0080-\uFFFC]/.test(text);
    if (holdsUtf8 || /[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]/.test(bytes.toString("latin1")))
      isWestern = false;
  }
  if (!isWestern || firstBadLine === undefined) {
    throw new FileProblem(`The text is not valid UTF-8. ${NAME_THE_ENCODING}`, firstBadLine ?? line);
  }
}
