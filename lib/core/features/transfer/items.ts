/** What every reader turns a file into. Fields are checked afterwards, in one place, for all formats. */
export type Item = MemoryItem | LinkItem | ThreadItem;

export type Fields = Record<string, unknown>;

export interface MemoryItem {
  type: "memory";
  line: number;
  fields: Fields;
  /** An earlier version of the memory with the same key, wherever that is in the file. */
  isOldVersion?: boolean;
  user?: string;
  session?: string;
  section?: SectionOf;
  /** The person asked the product to forget it, or may have. */
  fate?: "forgotten" | "doubted";
}

/** Where a memory stands in a Markdown file. */
export interface SectionOf {
  document: string;
  headings: string[];
  /** The notes that it links to, as it names them. */
  links: string[];
}

/** What ChatGPT wrote to its memory: something to keep, or a request to forget. */
export interface SavedMemory {
  text: string;
  time?: string;
  metadata: Fields;
  entry?: string;
  line: number;
}

export interface LinkItem {
  type: "link";
  line: number;
  fields: Fields;
}

export interface ThreadItem {
  type: "thread";
  line: number;
  fields: Fields;
}

export function withoutNulls<T extends Fields>(fields: T): Partial<T> {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(given) as Partial<T>;
}
