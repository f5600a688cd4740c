// A backup is gzipped JSON Lines: a header, then for each table its columns and its rows, then a checksum
// of all the lines before it. Cells are Postgres's own text form, which is exact and alike on both engines.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { renameDurably } from "@/lib/db/embedded/sync-files";

export const FORMAT = { format: "cairn-backup", format_version: 1 } as const;

const Header = z.object({
  format: z.literal(FORMAT.format),
  format_version: z.int(),
  schema_version: z.int().min(1),
  cairn_version: z.string(),
  created_at: z.string(),
});
const Section = z.object({ table: z.string(), columns: z.array(z.string()).min(1) });

export type Header = z.infer<typeof Header>;
export type Section = z.infer<typeof Section>;
export type Row = (string | null)[];
export type Entry = Header | Section | Row;

export interface BackupSummary {
  created_at: string;
  cairn_version: string;
  schema_version: number;
  /** Rows in each table. */
  tables: Record<string, number>;
}

/** The file appears under its name only once it is whole and on disk. It is readable by its owner alone. */
export async function writeBackupFile(path: string, batches: AsyncIterable<Entry[]>): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    const hash = createHash("sha256");
    for await (const batch of batches) {
      const text = batch.map((entry) => `${JSON.stringify(entry)}\n`).join("");
      hash.update(text);
      yield text;
    }
    yield `${JSON.stringify({ sha256: hash.digest("hex") })}\n`;
  }
  const draft = `${path}.${process.pid}.partial`;
  try {
    await pipeline(lines, createGzip({ level: 3 }), createWriteStream(draft, { flags: "wx", mode: 0o600 }));
    renameDurably(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Yields the header, then sections and rows. Throws if the file is not a whole, unaltered backup. */
export async function* readBackupFile(path: string): AsyncGenerator<Entry> {
  const hash = createHash("sha256");
  let header: Header | undefined;
  let verified = false;
  try {
    for await (const line of linesOf(path)) {
      const entry = JSON.parse(line);
      if (verified) throw new Error("there is more after its checksum");
      if (header && "sha256" in entry) {
        if (entry.sha256 !== hash.digest("hex")) throw new Error("its checksum does not match");
        verified = true;
        continue;
      }
      hash.update(`${line}\n`);
      if (header) yield Array.isArray(entry) ? entry : Section.parse(entry);
      else {
        header = Header.parse(entry);
        yield header;
      }
    }
    if (!verified) throw new Error("it ends early");
  } catch (cause) {
    throw new Error(`${path} ${diagnose(cause as NodeJS.ErrnoException, header)} Nothing was changed.`, {
      cause,
    });
  }
}

function diagnose(error: NodeJS.ErrnoException, header: Header | undefined): string {
  if (error.syscall) return `cannot be read (${error.code}).`;
  if (!header) return "is damaged, or is not a file that `cairn backup` wrote.";
  const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
  return `is damaged: ${unreadable ? "a line cannot be read" : error.message}. Use another copy.`;
}

// Not readline: it also breaks lines at U+2028, which JSON leaves unescaped.
async function* linesOf(path: string): AsyncGenerator<string> {
  const file = createReadStream(path);
  const text = createGunzip({ chunkSize: 256 * 1024 }).setEncoding("utf8");
  file.on("error", (error) => text.destroy(error)).pipe(text);
  let unfinished = "";
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
    if (unfinished) yield unfinished;
  } finally {
    file.destroy();
  }
}
