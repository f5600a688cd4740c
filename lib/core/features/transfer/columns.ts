import { CairnError } from "@/lib/contract/errors";
import { type ColumnTarget, readColumnChoice, takesManyColumns } from "@/lib/contract/import-columns";
import type { ImportColumn, ImportOptions } from "@/lib/contract/schemas/transfer";
import { quote } from "./problems";

const MOST_LISTED = 200;
const LONGEST_NAME = 1_000;
const SAMPLES = 3;
const SAMPLE_LENGTH = 80;

/** The columns of a table or of plain JSON: how the importer chose to read them, and which ones were met. */
export class Columns {
  readonly chosen = new Map<string, ColumnTarget>();
  /** The fields that chosen columns fill, which no other column may then claim by its name. */
  readonly filled = new Set<string>();
  private readonly met = new Map<string, ImportColumn>();
  private readonly samplesKept: number;

  constructor({ columns = [], dry_run }: ImportOptions) {
    this.samplesKept = dry_run ? SAMPLES : 0;
    for (const [name, target] of columns.map(readColumnChoice).filter((choice) => choice !== undefined)) {
      if (this.chosen.has(name) || (this.filled.has(target) && !takesManyColumns(target)))
        throw new CairnError(
          "invalid_input",
          `columns: ${quote(this.chosen.has(name) ? name : target)} is named twice. Name it once.`,
        );
      this.chosen.set(name, target);
      this.filled.add(target);
    }
  }

  get listed(): ImportColumn[] {
    return [...this.met.values()];
  }

  /** Chosen columns that the file does not have. A misspelt `skip` would let in what was meant to stay out. */
  get missing(): string[] {
    return [...this.chosen.keys()].filter((name) => !this.met.has(name));
  }

  note(name: string, target: ColumnTarget, cell?: unknown): void {
    let column = this.met.get(name);
    if (!column) {
      if ((this.met.size >= MOST_LISTED || name.length > LONGEST_NAME) && !this.chosen.has(name)) return;
      column = { name, target, samples: [] };
      this.met.set(name, column);
    }
    if (column.samples.length >= this.samplesKept || cell === undefined || cell === null || cell === "")
      return;
    const text = typeof cell === "string" ? cell : JSON.stringify(cell);
    column.samples.push([...text.slice(0, 2 * SAMPLE_LENGTH)].slice(0, SAMPLE_LENGTH).join(""));
  }
}
