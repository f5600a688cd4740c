import { type SQL, sql } from "drizzle-orm";
import { isUuid } from "@/lib/contract/schemas/common";

/** The vectors that can be compared with each other: one bank's, from one model, of one size. */
export interface Space {
  bankId: string;
  model: string;
  dimensions: number;
}

/** pgvector indexes 2,000 dimensions at full precision and 4,000 at half. */
const MAX_FULL_DIMENSIONS = 2000;
export const MAX_INDEXED_DIMENSIONS = 4000;

/** Written with literals, because Postgres matches a partial index against constants. */
export function spaceCondition({ bankId, model, dimensions }: Space): string {
  if (!isUuid(bankId) || !/^[0-9a-f]+$/.test(model) || !Number.isInteger(dimensions)) {
    throw new Error("A vector space is malformed.");
  }
  return `bank_id = '${bankId}' and model = '${model}' and dimensions = ${dimensions}`;
}

export function inSpace(space: Space): SQL {
  return sql.raw(spaceCondition(space));
}

export function indexedType({ dimensions }: Space): "vector" | "halfvec" {
  return dimensions <= MAX_FULL_DIMENSIONS ? "vector" : "halfvec";
}

/** Five decimals change no cosine that matters, and whole numbers are several times faster to print. */
export function vectorLiteral(vector: Float32Array): string {
  return `[${Int32Array.from(vector, (value) => Math.round(value * 1e5)).join("e-5,")}e-5]`;
}
