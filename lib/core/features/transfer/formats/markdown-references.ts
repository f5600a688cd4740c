import { referencesIn, resolvePath, withoutCode } from "@/lib/contract/import-includes";
import type { Line } from "../input/lines";
import type { Reading } from "../reading";

const WIKI_LINK = /\[\[([^[\]\n]{1,500})\]\]/g;
const RELATIVE_LINK = /\]\(<?([^()<>:\n]{1,500}\.md(?:#[^()<>\n]{0,200})?)>?\)/g;
const ATTACHMENT = /\.(png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|m4a|wav|ogg|mov|webm|base|canvas)(#|$)/i;
const ONLY_A_REFERENCE = /^\s*(?:[-*+] +)?@(?:\\ |\S)+\s*$/;
const PROSE_FILE = /\.(md|mdc|markdown|txt)$/i;

/** The notes that a text links to, each as `Note`, `folder/Note#Heading` or `#Heading`. */
export function linksIn(text: string): string[] {
  if (!text.includes("]]") && !text.includes("](")) return [];
  const prose = withoutCode(text.split("\n")).join("\n");
  const targets = [
    // In a table, the bar before a link's label is escaped.
    ...[...prose.matchAll(WIKI_LINK)].map(([, inside = ""]) => inside.replace(/\\?\|.*/, "").trim()),
    ...[...prose.matchAll(RELATIVE_LINK)].map(([, path = ""]) => decoded(path)),
  ];
  return [...new Set(targets)].filter((target) => target !== "" && !ATTACHMENT.test(target));
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path; // A bare % is part of the name.
  }
}

/** An included file is imported under its own name, so a line that only includes it has nothing more to say. */
export function withoutIncludes(lines: Line[], fileName: string, reading: Reading): Line[] {
  const prose = withoutCode(lines.map(({ text }) => text));
  return lines.filter(({ line }, index) => {
    const text = prose[index] ?? "";
    if (!text.includes("@")) return true;
    let includes = false;
    for (const written of referencesIn(text)) {
      const isRead = reading.paths.has(resolvePath(fileName, written) ?? "");
      includes ||= isRead || PROSE_FILE.test(written);
      if (!isRead && PROSE_FILE.test(written))
        reading.warn(
          "An @file include was not followed, as that file is not in the upload. Import the folder that holds both.",
          reading.place(line),
        );
    }
    return !(includes && ONLY_A_REFERENCE.test(text));
  });
}
