import type { Nodes, Root } from "mdast";

/** Whatever Markdown would load, run or leave out of sight. An agent reads it all, so a person must see it all. */
const NEVER_RENDERED = new Set<Nodes["type"]>([
  "html",
  "image",
  "imageReference",
  "linkReference",
  "definition",
  "footnoteReference",
  "footnoteDefinition",
]);

export function isSafeAddress(address: string): boolean {
  return /^(?:https?:\/\/|mailto:)/i.test(address);
}

function isLiteral(node: Nodes, written: string, before: string): boolean {
  if (node.type === "link") return !isSafeAddress(node.url) || Boolean(node.title);
  // `__init__.py`, `src/**/*.ts` and `2*3*4` are not emphasis.
  if (node.type === "strong" || node.type === "emphasis")
    return /^_|^\*+[./]/.test(written) || /[^\s([*"“]/.test(before);
  // A table drops the cells that its heading has no column for.
  if (node.type === "table")
    return node.children.some((row) => row.children.length > (node.align?.length ?? 0));
  return NEVER_RENDERED.has(node.type);
}

function restore(parent: Nodes, source: string): void {
  if (!("children" in parent)) return;
  const children: Nodes[] = parent.children;
  const holdsBlocks = ["root", "blockquote", "listItem"].includes(parent.type);
  for (const [index, node] of children.entries()) {
    const start = node.position?.start.offset ?? 0;
    const value = source.slice(start, node.position?.end.offset ?? 0);
    if (!value || !isLiteral(node, value, source[start - 1] ?? "")) restore(node, source);
    else if (holdsBlocks) children[index] = { type: "paragraph", children: [{ type: "text", value }] };
    else children[index] = { type: "text", value };
  }
}

/** A remark plugin that turns such parts back into the text that was stored. */
export function keepAsWritten(this: { data(): object }): (tree: Root, file: { toString(): string }) => void {
  const settings: { micromarkExtensions?: object[] } = this.data();
  // The backslashes of `C:\_build` and `\.ts$` matter, as does an `&amp;`.
  const verbatim = { disable: { null: ["characterEscape", "characterReference", "hardBreakEscape"] } };
  settings.micromarkExtensions = [...(settings.micromarkExtensions ?? []), verbatim];
  return (tree, file) => restore(tree, String(file));
}
