import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHUNK_BYTES = 64 * 1024;

/** A scratch file. It has no name once it is open, so not even a crash leaves anyone's memories behind in it. */
export class Spool {
  size = 0;
  private pending: Uint8Array[] = [];
  private written = 0;

  private constructor(private readonly file: FileHandle) {}

  static async create(): Promise<Spool> {
    const path = join(tmpdir(), `cairn-${randomUUID()}`);
    const file = await open(path, "ax+", 0o600);
    await unlink(path);
    return new Spool(file);
  }

  async append(data: Uint8Array | string): Promise<void> {
    const bytes = typeof data === "string" ? Buffer.from(data) : data;
    this.pending.push(bytes);
    this.size += bytes.length;
    if (this.size - this.written >= CHUNK_BYTES) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.pending.length === 0) return;
    const bytes = Buffer.concat(this.pending);
    this.pending = [];
    this.written += bytes.length;
    await this.file.appendFile(bytes);
  }

  async read(start: number, end: number): Promise<Buffer> {
    await this.flush();
    const { buffer, bytesRead } = await this.file.read(
      Buffer.allocUnsafe(end - start),
      0,
      end - start,
      start,
    );
    return buffer.subarray(0, bytesRead);
  }

  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let position = start; position < end; position += CHUNK_BYTES) {
      yield await this.read(position, Math.min(position + CHUNK_BYTES, end));
    }
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

/** Runs work that needs scratch files, and closes them however it ends. */
export async function withSpools<T>(work: (newSpool: () => Promise<Spool>) => Promise<T>): Promise<T> {
  const opened: Spool[] = [];
  try {
    return await work(async () => {
      const spool = await Spool.create();
      opened.push(spool);
      return spool;
    });
  } finally {
    await Promise.all(opened.map((spool) => spool.close()));
  }
}
