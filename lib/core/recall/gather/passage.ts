import { sql } from "drizzle-orm";
import type { Tier } from "@/lib/contract/schemas/memory";
import type { Candidate } from "../signals/candidate";
import { speakerOf } from "../signals/speaker";

export type PassageRow = [
  bankId: string,
  documentId: string | null,
  position: number | null,
  id: string,
  key: string,
  version: number,
  tier: Tier,
  priority: number,
  time: number,
  text: string,
  terms: string,
  length: number,
];

/** A `PassageRow` from `memories` and `passage`. The driver reads JSON several times faster than as many fields. */
export const PASSAGE_ROW = sql.raw(`json_build_array(
  memories.bank_id, memories.document_id, memories.document_position, memories.id, memories.key, memories.version,
  memories.tier, memories.priority, round(date_part('epoch', memories.memory_at) * 1000)::int8,
  passage.text, passage.terms, passage.length)`);

export function toCandidate(row: PassageRow, elsewhere = 0): Candidate {
  const [bankId, documentId, position, id, key, version, tier, priority, time, text, terms, length] = row;
  return {
    bankId,
    documentId,
    position,
    id,
    key,
    version,
    tier,
    priority,
    time,
    text,
    terms,
    length,
    speaker: speakerOf(text),
    elsewhere,
    contextNeed: 0,
    matches: new Map(),
    score: 0,
    signals: {},
  };
}
