import type { Pacer } from "@/lib/core/kernel/pacer";
import type { Wording } from "@/lib/core/recall/pairs/judge/wording";

const BANDS = 12;
const BAND_HASHES = 4;
const HASHES = BANDS * BAND_HASHES;
const ID_BYTES = 16;
const ROW_BYTES = ID_BYTES + HASHES;
/** Below this, two sketches are too far apart for their texts to be worth reading. */
const MIN_AGREEMENT = 0.6 * HASHES;

function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** MinHash sketches, 64 bytes to a memory with its id. Two agree in about the share of words that their texts do. */
export class Sketches {
  count = 0;
  private rows = Buffer.alloc(1_024 * ROW_BYTES);

  add(id: string, { terms, decisive }: Wording): void {
    if ((this.count + 1) * ROW_BYTES > this.rows.length)
      this.rows = Buffer.concat([this.rows], 2 * this.rows.length);
    // Salted with what must agree, so that "order 1 shipped" and "order 2 shipped" never even meet.
    const salt = mix(hashText(decisive));
    const hashes = Array.from(terms, (term) => hashText(term) ^ salt);
    const start = this.count++ * ROW_BYTES;
    this.rows.write(id.replaceAll("-", ""), start, "hex");
    for (let slot = 0; slot < HASHES; slot++) {
      const seed = Math.imul(slot + 1, 0x9e3779b9);
      let least = 0x7fffffff;
      for (const hash of hashes) least = Math.min(least, mix(hash ^ seed));
      this.rows[start + ID_BYTES + slot] = least & 0xff;
    }
  }

  /**
   * Pairs of ids that may be duplicates, the likeliest first. Each memory is compared only with the last one that
   * shared each of its bands, so the work stays linear however many are alike.
   */
  async *candidates(pacer: Pacer): AsyncGenerator<[string, string]> {
    const partners = new Int32Array(this.count);
    const agreements = new Uint8Array(this.count);
    const bands = Array.from(
      { length: BANDS },
      (_, band) => [band * BAND_HASHES, (band + 1) * BAND_HASHES] as const,
    );
    // The whole sketch is a band too, so that equal texts meet even in a crowd of similar ones.
    for (const [from, to] of [[0, HASHES] as const, ...bands]) {
      const lastWith = new Map<number, number>();
      for (let row = 0; row < this.count; row++) {
        if (row % 1_024 === 0 && pacer.isDue) await pacer.pause();
        const bucket = this.bucketOf(row, from, to);
        const other = lastWith.get(bucket);
        lastWith.set(bucket, row);
        if (other === undefined) continue;
        const agreement = this.agreementOf(row, other);
        if (agreement <= (agreements[row] as number)) continue;
        agreements[row] = agreement;
        partners[row] = other;
      }
    }
    for (let agreement = HASHES; agreement >= MIN_AGREEMENT; agreement--) {
      for (
        let row = agreements.indexOf(agreement);
        row !== -1;
        row = agreements.indexOf(agreement, row + 1)
      ) {
        yield [this.idOf(partners[row] as number), this.idOf(row)];
      }
    }
  }

  private idOf(row: number): string {
    return this.rows
      .toString("hex", row * ROW_BYTES, row * ROW_BYTES + ID_BYTES)
      .replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  private bucketOf(row: number, from: number, to: number): number {
    let bucket = 0;
    for (let slot = from; slot < to; slot += BAND_HASHES)
      bucket = mix(bucket ^ this.rows.readInt32LE(row * ROW_BYTES + ID_BYTES + slot));
    return bucket;
  }

  private agreementOf(first: number, second: number): number {
    let equal = 0;
    for (let at = ID_BYTES; at < ROW_BYTES; at++) {
      if (this.rows[first * ROW_BYTES + at] === this.rows[second * ROW_BYTES + at]) equal++;
    }
    return equal;
  }
}
