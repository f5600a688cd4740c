import { breathe } from "../breathe";
import type { Line } from "../input/lines";

export interface Section {
  /** Its heading, after those that it stands under. Empty for text above the first heading. */
  headings: string[];
  line: number;
  body: string;
}

/** Cuts Markdown at its headings. A `#` inside a code block is not one. */
export async function splitSections(lines: Line[]): Promise<Section[]> {
  const sections = [{ headings: [] as string[], line: lines[0]?.line ?? 1, body: [] as string[] }];
  let trail: { level: number; title: string }[] = [];
  let fence: string | undefined;
  for (const { text, line } of lines) {
    if (line % 1_000 === 0) await breathe();
    const marks = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
    const heading = fence ? null : /^ {0,3}(#{1,6})\s+(\S.*)$/.exec(text);
    if (heading) {
      const level = heading[1]?.length ?? 1;
      const title = (heading[2] ?? "").trim().replace(/ #+$/, "");
      trail = [...trail.filter((above) => above.level < level), { level, title }];
      sections.push({ headings: trail.map((step) => step.title), line, body: [] });
      continue;
    }
    if (fence && marks?.startsWith(fence) && text.trim() === marks) fence = undefined;
    else if (!fence && marks && !text.trim().slice(marks.length).includes("`")) fence = marks;
    sections.at(-1)?.body.push(fence && !marks ? text : text.trimEnd());
  }
  return sections.map((section) => ({
    ...section,
    body: section.body.join("\n").replace(/^\n+/, "").trimEnd(),
  }));
}
