import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import yauzl from "yauzl";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";
import type { Spool } from "./spool";

export interface ByteSource {
  name: string;
  /** Can be called again: detection looks at a file before a reader reads it. */
  bytes(): AsyncIterable<Buffer>;
}

interface Unpacked {
  files: ByteSource[];
  /** Their bytes together. */
  size: number;
  isZip: boolean;
}

export class UnpacksTooLarge extends Error {}

const MAX_ENTRIES = 20_000;
const READABLE_ENTRY = /\.(jsonl?|ndjson|csv|tsv|md|markdown|txt|af)(\.gz)?$/i;
const SYSTEM_ENTRY = /\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

/** The files in an upload: itself, or those of a zip. Gzipped ones are opened too. */
export async function unpack(upload: Spool, reading: Reading, maxBytes: number): Promise<Unpacked> {
  const isZip = /^504b(0304|0506)/.test((await upload.read(0, 4)).toString("hex"));
  const whole = { name: reading.options.file_name ?? "", bytes: () => upload.chunks() };
  const budget = { left: maxBytes };
  const sources: ByteSource[] = [];
  for (const source of isZip ? await zipEntries(upload, reading) : [whole]) {
    const opened = (await isGzip(source)) ? gunzipped(source) : source;
    if (opened !== whole) await spend(opened, budget);
    sources.push(opened);
  }
  return { files: sources, size: maxBytes - budget.left || upload.size, isZip };
}

/** Unpacks once without keeping anything, since the sizes that an archive declares can be false. */
async function spend(source: ByteSource, budget: { left: number }): Promise<void> {
  for await (const chunk of source.bytes()) {
    budget.left -= chunk.length;
    if (budget.left < 0) throw new UnpacksTooLarge();
  }
}

async function isGzip(source: ByteSource): Promise<boolean> {
  for await (const chunk of source.bytes()) return chunk[0] === 0x1f && chunk[1] === 0x8b;
  return false;
}

function gunzipped(source: ByteSource): ByteSource {
  return {
    name: source.name.replace(/\.gz$/i, ""),
    bytes: () => unpacked(async () => pipeline(Readable.from(source.bytes()), createGunzip(), () => {})),
  };
}

async function* unpacked(open: () => Promise<Readable>): AsyncGenerator<Buffer> {
  try {
    yield* await open();
  } catch (error) {
    throw damaged(error);
  }
}

function damaged(error: unknown): FileProblem {
  if (error instanceof FileProblem) return error;
  const reason = error instanceof Error ? error.message : String(error);
  return new FileProblem(
    `The archive cannot be unpacked (${reason}). Download or pack it again, without a password.`,
  );
}

class SpoolReader extends yauzl.RandomAccessReader {
  constructor(private readonly spool: Spool) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.spool.chunks(start, Math.min(end, this.spool.size)), { objectMode: false });
  }
}

async function zipEntries(upload: Spool, reading: Reading): Promise<ByteSource[]> {
  const entries: ByteSource[] = [];
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new SpoolReader(upload), upload.size, {
      autoClose: false,
    });
    if (zip.entryCount > MAX_ENTRIES) {
      throw new FileProblem(`The archive holds over ${MAX_ENTRIES} files. Pack only those with memories.`);
    }
    for await (const entry of zip.eachEntry()) {
      if (SYSTEM_ENTRY.test(entry.fileName)) continue;
      entries.push({ name: entry.fileName, bytes: () => unpacked(() => zip.openReadStreamPromise(entry)) });
    }
  } catch (error) {
    throw damaged(error);
  }
  if (entries.some(({ name }) => name === "[Content_Types].xml" || name === "content.xml")) {
    throw new FileProblem(
      "This is a spreadsheet or a word processor's file. Save it as CSV (UTF-8) or plain text.",
    );
  }
  return chooseEntries(entries, reading).sort((a, b) =>
    a.name.localeCompare(b.name, "en", { numeric: true }),
  );
}

/** Other products' archives hold the same memories twice, and files that are not memories at all. */
function chooseEntries(entries: ByteSource[], reading: Reading): ByteSource[] {
  const mainFiles = [/(^|\/)memories\.jsonl\.gz$/, /(^|\/)conversations([-_ ]?\d+)?\.json$/];
  const wanted =
    mainFiles.find((pattern) => entries.some(({ name }) => pattern.test(name))) ?? READABLE_ENTRY;
  for (const { name } of entries) {
    if (!wanted.test(name))
      reading.warn("A file in the archive holds no further memories and was not read.", name);
  }
  return entries.filter(({ name }) => wanted.test(name));
}
