import { CairnError } from "@/lib/contract/errors";
import { type Json, plainText } from "@/lib/contract/json";
import type { ImportReport } from "@/lib/contract/schemas/transfer";
import type { Reading } from "../reading";
import type { StagedMemory } from "./records";

export type Outcome = "created" | "updated" | "unchanged" | "skipped";

const SAMPLE_SIZE = 5;
const SAMPLE_LENGTH = 200;
const MAX_BANKS = 100;
const MOST_LISTED = 200;

/** What an import has done so far. */
export class Tally {
  readonly counts = {
    created: 0,
    updated: 0,
    unchanged: 0,
    skipped: 0,
    archived: 0,
    versions: 0,
    links: 0,
    threads: 0,
    messages: 0,
  };
  readonly banks = new Set<string>();
  private readonly sample: ImportReport["sample"] = [];
  private readonly archived: ImportReport["archived_memories"] = [];
  private readonly namesakes: ImportReport["same_name"] = [];

  constructor(readonly reading: Reading) {}

  count({ memory: { key, value, tags, memory_at }, fate }: StagedMemory, outcome: Outcome): void {
    this.counts[outcome] += 1;
    if (this.sample.length >= SAMPLE_SIZE || fate) return;
    this.sample.push({
      key,
      outcome,
      tags: tags ?? [],
      memory_at: memory_at ?? null,
      text: startOf(value),
    });
  }

  noteArchived({ key, value }: { key: string; value: Json }): void {
    this.counts.archived += 1;
    if (this.archived.length < MOST_LISTED) this.archived.push({ key, text: startOf(value) });
  }

  noteNamesake(namesake: ImportReport["same_name"][number]): void {
    if (this.namesakes.length < MOST_LISTED) this.namesakes.push(namesake);
  }

  report(importId: string | null): ImportReport {
    return {
      import_id: importId,
      dry_run: importId === null,
      formats: [...this.reading.formats],
      ...this.counts,
      skipped: this.counts.skipped + this.reading.skipped,
      archived_memories: this.archived,
      same_name: this.namesakes,
      banks: [...this.banks].slice(0, MAX_BANKS),
      warnings: this.reading.warnings,
      columns: this.reading.columns.listed,
      sample: this.sample,
    };
  }
}

function startOf(value: Json): string {
  return [...plainText(value).slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join("");
}

/** A refusal from the write pipeline, said in terms of the file. */
export function refusedAt(error: unknown, records: { place: string | null }[]): unknown {
  if (!(error instanceof CairnError)) return error;
  const { index = records.length === 1 ? 0 : undefined, ...details } = error.details;
  const place = typeof index === "number" ? records[index]?.place : undefined;
  const message = error.message.replace(/^memories\[\d+\]: /, "");
  return new CairnError(error.code, `${place ? `${place}: ` : ""}${message}\nNothing was imported.`, details);
}
