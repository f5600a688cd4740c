import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export const codeTheme: Extension = [
  EditorView.theme({
    "&": { maxHeight: "50dvh", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
    ".cm-content, .cm-gutter": { minHeight: "110px" },
    "& .cm-content": { padding: "6px 0", caretColor: "var(--color-ink)" },
    "& .cm-gutters": {
      background: "var(--color-canvas)",
      color: "var(--color-muted)",
      borderColor: "var(--color-line)",
    },
    "& .cm-tooltip": { background: "var(--color-raised)", borderColor: "var(--color-line-strong)" },
    "& .cm-specialChar": { color: "var(--color-muted)" },
    "& .cm-lintRange-error": { backgroundColor: "var(--color-danger-soft)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--color-info)" },
      { tag: tags.string, color: "var(--color-success)" },
      { tag: tags.number, color: "var(--color-warning)" },
      { tag: [tags.bool, tags.null], color: "var(--color-violet)" },
    ]),
  ),
];
