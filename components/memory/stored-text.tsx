"use client";

import { lazy, type ReactNode, Suspense } from "react";
import { cn } from "@/components/ui/cn";
import { valueText } from "@/components/ui/format";

const Markdown = lazy(() => import("./markdown"));

const MARKS = /[`*|]|~~|https?:\/\/|^ *(?:#{1,6}|[-+>]|\d+[.)]) /m;
/** Parsing takes more than linear time on some texts, and each level of nesting takes stack. */
const LONGEST_MARKDOWN = 20_000;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){20}|[*_[]{40}/m;

export function isMarkdown(text: string): boolean {
  return text.length <= LONGEST_MARKDOWN && MARKS.test(text) && !DEEP_NESTING.test(text);
}

/**
 * A stored value for reading: text as Markdown, and other JSON as code. Nothing in it runs, loads or is hidden.
 * The parser is fetched only for a text that needs it.
 */
export function StoredText({ value, className }: { value: unknown; className?: string }): ReactNode {
  const text = valueText(value);
  const plain = typeof value === "string" ? <p className="whitespace-pre-wrap">{text}</p> : <pre>{text}</pre>;
  return (
    <div className={cn("stored-text", className)}>
      {typeof value === "string" && isMarkdown(text) ? (
        <Suspense fallback={plain}>
          <Markdown text={text} />
        </Suspense>
      ) : (
        plain
      )}
    </div>
  );
}
