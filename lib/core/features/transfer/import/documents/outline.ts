import type { Documents } from "../../documents";
import type { StagedMemory } from "../records";
import type { Outcome } from "../tally";
import type { Placement } from "./place-documents";

export interface WrittenSection {
  key: string;
  place: string | null;
  headings: string[];
  links: string[];
  outcome: Outcome;
}

export interface WrittenFile extends Placement {
  /** Its path in the upload, less its extension. */
  name: string;
  aliases: string[];
  sections: WrittenSection[];
}

/** The Markdown files of an import without their text, for the steps that follow the writing. */
export class Outline {
  private readonly byName = new Map<string, WrittenFile>();

  constructor(documents: Documents, placements: Map<string, Placement>) {
    for (const [name, placement] of placements) {
      const aliases = documents.byName.get(name)?.aliases ?? [];
      this.byName.set(name, { ...placement, name, aliases, sections: [] });
    }
  }

  get files(): WrittenFile[] {
    return [...this.byName.values()];
  }

  add({ section, memory: { key }, place }: StagedMemory, outcome: Outcome): void {
    if (!section) return;
    const { document, headings, links } = section;
    this.byName.get(document)?.sections.push({ key, place, headings, links, outcome });
  }
}
