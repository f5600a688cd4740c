"use client";

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";
import { useDebounced } from "@/components/ui/use-debounced";
import { codeTheme } from "./code-theme";
import { findJsonProblem } from "./json-problem";

interface CodeEditorProps {
  label: string;
  language: "text" | "json";
  text: string;
  onChange: (text: string) => void;
  readOnly: boolean;
}

const BASICS: Extension = [
  // Only a line feed ends a line, so a carriage return is kept as the character that it is.
  EditorState.lineSeparator.of("\n"),
  EditorView.lineWrapping,
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  codeTheme,
];

export function CodeEditor({ label, language, text, onChange, readOnly }: CodeEditorProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const reportChange = useEffectEvent(onChange);
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    const created = new EditorView({
      parent: container.current ?? undefined,
      doc: currentText(),
      extensions: [
        BASICS,
        language === "json" ? [json(), bracketMatching(), indentOnInput()] : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = transactions.some((transaction) => !transaction.annotation(Transaction.remote));
          if (docChanged && isTyped) reportChange(state.doc.toString());
        }),
      ],
    });
    setView(created);
    return () => created.destroy();
  }, [label, language, readOnly]);

  useEffect(() => {
    if (!view || view.state.doc.toString() === text) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [view, text]);

  const checkedText = useDebounced(text, 250);
  const problem = useMemo(
    () => (language === "json" && checkedText ? findJsonProblem(checkedText) : undefined),
    [language, checkedText],
  );

  useEffect(() => {
    const fits = view && problem && problem.to <= view.state.doc.length;
    view?.dispatch(setDiagnostics(view.state, fits ? [{ ...problem, severity: "error" }] : []));
  }, [view, problem]);

  function goToProblem(): void {
    if (!view || !problem) return;
    view.dispatch({
      selection: { anchor: Math.min(problem.from, view.state.doc.length) },
      scrollIntoView: true,
    });
    view.focus();
  }

  return (
    <div>
      <div
        ref={container}
        className={cn(
          "overflow-hidden rounded-md border border-line-strong outline-accent focus-within:outline-1",
          problem && "border-danger outline-danger",
        )}
      />
      <div aria-live="polite">
        {problem && (
          <button
            type="button"
            onClick={goToProblem}
            className="mt-1 min-h-6 text-left text-danger text-xs hover:underline"
          >
            Line {problem.line}, column {problem.column}: {problem.message}
          </button>
        )}
      </div>
    </div>
  );
}
