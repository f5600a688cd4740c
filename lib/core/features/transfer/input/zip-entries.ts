import { Readable } from "node:stream";
import yauzl from "yauzl";
import { FileProblem } from "../problems";
import type { Spool } from "./spool";

export interface ByteSource {
  name: string;
  /** Can be called again: detection looks at a file before a reader reads it. */
  bytes(): AsyncIterable<Buffer>;
}

export const MAX_ENTRIES = 20_000;
const SMALL_BYTES = 64 * 1024;
const SYSTEM_ENTRY = /(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;
const UNIX_TYPE = { mask: 0o170000, link: 0o120000 };

export async function* unpacked(open: () => Promise<Readable | Buffer[]>): AsyncGenerator<Buffer> {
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
  constructor(
    private readonly spool: Spool,
    private readonly start: number,
    private readonly end: number,
  ) {
    super();
  }

  override _readStreamForRange(from: number, to: number): Readable {
    const chunks = this.spool.chunks(this.start + from, Math.min(this.start + to, this.end));
    return Readable.from(chunks, { objectMode: false });
  }
}

/** The files and folders of the zip that fills the spool from `start` on. `room` is how many it may hold. */
export async function zipEntries(spool: Spool, start = 0, room = MAX_ENTRIES): Promise<ByteSource[]> {
  const entries: ByteSource[] = [];
  // A file is read several times in a row, and for a short note opening it costs more than all the rest.
  let last: { entry: yauzl.Entry; chunks: Buffer[] } | undefined;
  async function open(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Readable | Buffer[]> {
    if (entry.uncompressedSize > SMALL_BYTES) return zip.openReadStreamPromise(entry);
    if (last?.entry !== entry)
      last = { entry, chunks: await (await zip.openReadStreamPromise(entry)).toArray() };
    return last.chunks;
  }
  try {
    const reader = new SpoolReader(spool, start, spool.size);
    const zip = await yauzl.fromRandomAccessReaderPromise(reader, spool.size - start, { autoClose: false });
    if (zip.entryCount > room) {
      throw new FileProblem(`The archive holds over ${MAX_ENTRIES} files. Pack only those with memories.`);
    }
    for await (const entry of zip.eachEntry()) {
      // A link's contents are only the path that it leads to.
      const isLink = ((entry.externalFileAttributes >>> 16) & UNIX_TYPE.mask) === UNIX_TYPE.link;
      if (isLink || SYSTEM_ENTRY.test(entry.fileName)) continue;
      entries.push({ name: entry.fileName, bytes: () => unpacked(() => open(zip, entry)) });
    }
  } catch (error) {
    throw damaged(error);
  }
  if (entries.some(({ name }) => name === "[Content_Types].xml" || name === "content.xml")) {
    throw new FileProblem(
      "This is a spreadsheet or a word processor's file. Save it as CSV (UTF-8) or plain text.",
    );
  }
  return entries;
}
