import { StringDecoder } from "node:string_decoder";
import { readLines } from "../input/lines";
import type { Spool } from "../input/spool";

// A batch holds the event loop while it is indexed, and the embedded engine while it is stored.
const BATCH_RECORDS = 500;
const BATCH_LENGTH = 256 * 1024;

export type Span = [start: number, end: number];

/** A list of records that lives on disk. */
export class RecordSpool<T> {
  count = 0;

  constructor(private readonly spool: Spool) {}

  async add(record: T): Promise<Span> {
    const start = this.spool.size;
    await this.spool.append(`${JSON.stringify(record)}\n`);
    this.count += 1;
    return [start, this.spool.size];
  }

  async at(span: Span): Promise<T> {
    return JSON.parse((await this.spool.read(...span)).toString());
  }

  async *batches(): AsyncGenerator<T[]> {
    let batch: T[] = [];
    let length = 0;
    for await (const { text } of readLines(this.text(), Number.POSITIVE_INFINITY)) {
      batch.push(JSON.parse(text));
      length += text.length;
      if (batch.length < BATCH_RECORDS && length < BATCH_LENGTH) continue;
      yield batch;
      batch = [];
      length = 0;
    }
    if (batch.length > 0) yield batch;
  }

  private async *text(): AsyncGenerator<string> {
    const decoder = new StringDecoder();
    for await (const bytes of this.spool.chunks()) yield decoder.write(bytes);
  }
}
