import { breathe } from "../breathe";
import type { Line } from "../input/lines";

export interface Section {
  /** Its heading, after those that it stands under. Empty for text above the first heading. */
  headings: string[];
  line: number;
  body: string;
}

function headingAt(
  lines: Line[],
  index: number,
): { level: number; title: string; isUnderlined?: true } | undefined {
  const [above = "", text = "", below = ""] = [-1, 0, 1].map((step) => lines[index + step]?.text);
  const [, marks, title = ""] = /^ {0,3}(#{1,6})\s+(\S.*)$/.exec(text) ?? [];
  if (marks) return { level: marks.length, title: title.trim().replace(/ #+$/, "") };
  // Dashes under a sentence are more often meant as a rule across the page.
  if (!/^(={3,}|-{3,})\s*$/.test(below) || above.trim() !== "" || !/^\p{L}[^.:|]{0,80}$/u.test(text))
    return undefined;
  return { level: below.startsWith("=") ? 1 : 2, title: text.trim(), isUnderlined: true };
}

/** Cuts Markdown at its headings. A `#` inside a code block is not one. */
export async function splitSections(lines: Line[]): Promise<Section[]> {
  const sections = [{ headings: [] as string[], line: lines[0]?.line ?? 1, body: [] as string[] }];
  let trail: { level: number; title: string }[] = [];
  let fence: string | undefined;
  let underline = -1;
  for (const [index, { text, line }] of lines.entries()) {
    if (index === underline) continue;
    if (line % 1_000 === 0) await breathe();
    const marks = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
    const heading = fence ? undefined : headingAt(lines, index);
    if (heading) {
      const { level, title, isUnderlined } = heading;
      if (isUnderlined) underline = index + 1;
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
