/** Leaves room for a number, within the default limit for a key and for a document's name. */
const LONGEST_NAME = 490;

export interface Document {
  /** The path that it has in the upload. */
  file: string;
  aliases: string[];
}

/** The Markdown files of an upload. Each is a document in the bank, which importing it again brings in line. */
export class Documents {
  readonly byName = new Map<string, Document>();
  private readonly names = new UniqueNames();
  private readonly keys = new UniqueNames();

  /** Gives the document's name. `rules.md` and `rules.mdc` get different ones. */
  open(stem: string, file: string, aliases: string[] = []): string {
    const name = this.names.take(stem.replaceAll("\0", "\uFFFD").toWellFormed());
    this.byName.set(name, { file, aliases });
    return name;
  }

  /** Headings repeat, and the section Plan of `Trip.md` has the same path as the file `Trip/Plan.md`. */
  uniqueKey(path: string): string {
    return this.keys.take(path);
  }
}

class UniqueNames {
  private readonly uses = new Map<string, number>();

  take(wanted: string): string {
    const start = [...wanted.slice(0, 2 * LONGEST_NAME)].slice(0, LONGEST_NAME).join("");
    let use = this.uses.get(start) ?? 0;
    let name = start;
    while (this.uses.has(name)) name = `${start} (${++use})`;
    this.uses.set(name, 1);
    this.uses.set(start, Math.max(use, 1));
    return name;
  }
}
