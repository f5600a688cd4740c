// The `@path` includes of rule files. The CLI follows them to pack a folder, and the server to read one.

/** Claude Code stops at the same depth. */
const MAX_DEPTH = 5;
const REFERENCE = /(?<=^|[\s(])@((?:\\ |[^\s@()<>"'`*,;]){1,300})/g;
/** Prose, such as `docs/style.md` or `README`. Code and settings that a rule points at stay where they are. */
const PROSE_NAME = /(^|\/)[^./]+$|\.(md|mdc|markdown|txt)$/i;

/** Markdown's lines with their code blanked, since nothing in code is a link or an include. */
export function withoutCode(lines: string[]): string[] {
  let fence: string | undefined;
  return lines.map((text) => {
    const marks = /^\s*(`{3,}|~{3,})/.exec(text)?.[1];
    if (fence) {
      if (marks?.startsWith(fence) && text.trim() === marks) fence = undefined;
      return "";
    }
    if (marks && !text.trim().slice(marks.length).includes("`")) fence = marks;
    return fence ? "" : text.replace(/`[^`]*`/g, "``");
  });
}

/** The paths that a line of prose names after an `@`, as written. */
export function referencesIn(line: string): string[] {
  return [...line.matchAll(REFERENCE)].map(([, path = ""]) =>
    path
      .replaceAll("\\ ", " ")
      .replaceAll("\\", "/")
      .replace(/#.*|[.:!?]+$/, ""),
  );
}

/** Where a path that is written in the file `from` leads, unless that is outside the folder. */
export function resolvePath(from: string, written: string): string | undefined {
  if (/^([~/]|\w+:)/.test(written)) return undefined;
  const steps = from.split("/").slice(0, -1);
  for (const step of written.split("/")) {
    if (step === "..") {
      if (steps.pop() === undefined) return undefined;
    } else if (step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/") || undefined;
}

export interface Folder {
  has(path: string): boolean;
  read(path: string): Promise<string>;
}

/** The further files of the folder that these include, directly or through each other. */
export async function findIncluded(paths: string[], folder: Folder): Promise<string[]> {
  const met = new Set(paths);
  let level = paths;
  for (let depth = 0; depth < MAX_DEPTH; depth += 1) {
    const next: string[] = [];
    for (const from of level) {
      const lines = withoutCode((await folder.read(from)).replace(/^\uFEFF/, "").split(/\r\n|\r|\n/));
      for (const written of lines.flatMap(referencesIn)) {
        const path = resolvePath(from, written);
        if (!path || met.has(path) || !PROSE_NAME.test(path) || !folder.has(path)) continue;
        met.add(path);
        next.push(path);
      }
    }
    level = next;
  }
  return [...met].slice(paths.length);
}
