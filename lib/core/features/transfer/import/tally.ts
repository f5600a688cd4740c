import { CairnError } from "@/lib/contract/errors";
import { plainText } from "@/lib/contract/json";
import type { ImportReport } from "@/lib/contract/schemas/transfer";
import type { Reading } from "../reading";
import type { StagedMemory } from "./records";

export type Outcome = "created" | "updated" | "unchanged" | "skipped";

const SAMPLE_SIZE = 5;
const SAMPLE_LENGTH = 200;
const MAX_BANKS = 100;

/** What an import has done so far. */
export class Tally {
  readonly counts = {
    created: 0,
    updated: 0,
    unchanged: 0,
    skipped: 0,
    versions: 0,
    links: 0,
    threads: 0,
    messages: 0,
  };
  readonly banks = new Set<string>();
  private readonly sample: ImportReport["sample"] = [];

  constructor(readonly reading: Reading) {}

  count({ memory: { key, value, tags, memory_at } }: StagedMemory, outcome: Outcome): void {
    this.counts[outcome] += 1;
    if (this.sample.length >= SAMPLE_SIZE) return;
    const text = plainText(value);
    this.sample.push({
      key,
      outcome,
      tags: tags ?? [],
      memory_at: memory_at ?? null,
      text: [...text.slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join(""),
    });
  }

  report(importId: string | null): ImportReport {
    return {
      import_id: importId,
      dry_run: importId === null,
      formats: [...this.reading.formats],
      ...this.counts,
      skipped: this.counts.skipped + this.reading.skipped,
      banks: [...this.banks].slice(0, MAX_BANKS),
      warnings: this.reading.warnings,
      columns: this.reading.columns.listed,
      sample: this.sample,
    };
  }
}

/** A refusal from the write pipeline, said in terms of the file. */
export function refusedAt(error: unknown, records: { place: string | null }[]): unknown {
  if (!(error instanceof CairnError)) return error;
  const { index = records.length === 1 ? 0 : undefined, ...details } = error.details;
  const place = typeof index === "number" ? records[index]?.place : undefined;
  const message = error.message.replace(/^memories\[\d+\]: /, "");
  return new CairnError(error.code, `${place ? `${place}: ` : ""}${message}\nNothing was imported.`, details);
}
