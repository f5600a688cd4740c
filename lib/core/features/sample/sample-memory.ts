import type { Write } from "@/lib/core/memory/write/write";

const DAY_MS = 24 * 3_600_000;
const DAYS_BETWEEN_VERSIONS = 11;

export interface SampleMemory extends Write {
  key: string;
  /** Counted from the moment of loading, so that the sample never looks stale. */
  days_ago: number;
  /** The values that it had before, oldest first. They become its history. */
  earlier?: string[];
}

/** One write for each version of each memory. */
export function toWrites(samples: SampleMemory[], now: Date): Write[] {
  return samples.flatMap(({ days_ago, earlier = [], value, ...fields }) =>
    [...earlier, value].map((version, index) => {
      const age = days_ago + (earlier.length - index) * DAYS_BETWEEN_VERSIONS;
      const is_locked = fields.is_locked && index === earlier.length;
      return {
        ...fields,
        is_locked,
        value: version,
        memory_at: new Date(now.getTime() - age * DAY_MS).toISOString(),
      };
    }),
  );
}
