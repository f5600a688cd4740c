/**
 * A posting is 32 bits: the memory's slot in its block (11), its passage (10), and a shape (11) made of the
 * term's count (4) and the passage's length on a log scale (7). The shape only has to pick candidates;
 * their final scores come from the exact terms.
 */
export const ENTRY_BYTES = 4;
export const BLOCK_SIZE = 2 ** 11;
export const SHAPES = 2 ** 11;

const MAX_COUNT = 16;
const LENGTH_STEPS = 128;
const STEPS_PER_DOUBLING = 9;

export function blockOf(ordinal: number): number {
  return Math.floor(ordinal / BLOCK_SIZE);
}

export function encodeEntry(ordinal: number, passage: number, count: number, length: number): number {
  const step = Math.min(LENGTH_STEPS - 1, Math.round(Math.log2(Math.max(1, length)) * STEPS_PER_DOUBLING));
  const shape = (Math.min(count, MAX_COUNT) - 1) * LENGTH_STEPS + step;
  return (((ordinal % BLOCK_SIZE) << 21) | (passage << 11) | shape) >>> 0;
}

export function slotOf(entry: number): number {
  return entry >>> 21;
}

export function passageOf(entry: number): number {
  return (entry >>> 11) & 0x3ff;
}

export function shapeOf(entry: number): number {
  return entry & (SHAPES - 1);
}

export function decodeShape(shape: number): { count: number; length: number } {
  return {
    count: Math.floor(shape / LENGTH_STEPS) + 1,
    length: 2 ** ((shape % LENGTH_STEPS) / STEPS_PER_DOUBLING),
  };
}

export function packEntries(entries: readonly number[]): Buffer {
  const packed = Buffer.allocUnsafe(entries.length * ENTRY_BYTES);
  for (const [index, entry] of entries.entries()) packed.writeUInt32LE(entry, index * ENTRY_BYTES);
  return packed;
}

/** Joins lists of one block, and keeps for each passage the entry with the highest count. */
export function bestOfEachPassage(lists: readonly Buffer[]): Buffer {
  const best = new Map<number, number>();
  for (const packed of lists) {
    for (let at = 0; at < packed.length; at += ENTRY_BYTES) {
      const entry = packed.readUInt32LE(at);
      const place = entry - shapeOf(entry);
      best.set(place, Math.max(entry, best.get(place) ?? 0));
    }
  }
  return packEntries([...best.values()]);
}

export function withoutSlots(packed: Buffer, slots: ReadonlySet<number>): Buffer {
  const kept = Buffer.allocUnsafe(packed.length);
  let end = 0;
  for (let at = 0; at < packed.length; at += ENTRY_BYTES) {
    const entry = packed.readUInt32LE(at);
    if (!slots.has(slotOf(entry))) end = kept.writeUInt32LE(entry, end);
  }
  return kept.subarray(0, end);
}
