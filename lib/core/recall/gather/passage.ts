import { sql } from "drizzle-orm";
import type { Tier } from "@/lib/contract/schemas/memory";
import type { Candidate, Passage } from "../signals/candidate";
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

export function toPassage(row: PassageRow): Passage {
  const [bankId, documentId, position, id, key, version, tier, priority, time, text, terms, length] = row;
  const speaker = speakerOf(text);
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
    speaker,
    traits: {},
  };
}

export function toCandidate(passage: Passage, elsewhere = 0): Candidate {
  // Field by field, which is several times faster than a spread.
  return {
    bankId: passage.bankId,
    documentId: passage.documentId,
    position: passage.position,
    id: passage.id,
    key: passage.key,
    version: passage.version,
    tier: passage.tier,
    priority: passage.priority,
    time: passage.time,
    text: passage.text,
    terms: passage.terms,
    length: passage.length,
    speaker: passage.speaker,
    traits: passage.traits,
    elsewhere,
    contextNeed: 0,
    matches: new Map(),
    score: 0,
    signals: {},
  };
}
