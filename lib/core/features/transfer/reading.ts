import type { ImportFormat, ImportOptions, ImportWarning } from "@/lib/contract/schemas/transfer";
import { Columns } from "./columns";
import { Documents } from "./documents";
import type { SavedMemory } from "./items";
import { FileProblem } from "./problems";

const MAX_PROBLEMS = 10;
const MAX_WARNINGS = 50;

/** The state of reading one upload: its options, where the reader is, and what the report must mention. */
export class Reading {
  readonly formats = new Set<ImportFormat>();
  readonly problems: string[] = [];
  readonly columns: Columns;
  readonly documents = new Documents();
  /** The paths of the files that are read. */
  readonly paths = new Set<string>();
  /** These wait until every chat is read, since a later one can take them back. */
  readonly saved: SavedMemory[] = [];
  skipped = 0;
  /** The path of the file being read, when it is one of an archive's. */
  entry: string | undefined;
  line: number | undefined;
  private readonly warningsByMessage = new Map<string, ImportWarning>();

  constructor(readonly options: ImportOptions) {
    this.columns = new Columns(options);
  }

  get warnings(): ImportWarning[] {
    return [...this.warningsByMessage.values()];
  }

  place(line = this.line): string | null {
    if (line === undefined) return this.entry ?? null;
    return this.entry ? `${this.entry}, line ${line}` : `line ${line}`;
  }

  warn(message: string, place = this.place()): void {
    const isFull = this.warningsByMessage.size >= MAX_WARNINGS && !this.warningsByMessage.has(message);
    const text = isFull ? "There were more warnings than this report lists." : message;
    const warning = this.warningsByMessage.get(text) ?? { message: text, count: 0, first_at: place };
    warning.count += 1;
    this.warningsByMessage.set(text, warning);
  }

  skip(message: string, place = this.place()): void {
    this.skipped += 1;
    this.warn(message, place);
  }

  /** Reads one record. A bad one is noted and reading goes on, so that one attempt shows several mistakes. */
  record<T>(line: number, read: () => T[]): T[] {
    this.line = line;
    try {
      return read();
    } catch (error) {
      if (!(error instanceof FileProblem) || this.problems.length + 1 >= MAX_PROBLEMS) throw error;
      this.fail(error);
      return [];
    }
  }

  fail(problem: FileProblem): void {
    const place = this.place(problem.line);
    this.problems.push(place ? `${place}: ${problem.message}` : problem.message);
  }
}
