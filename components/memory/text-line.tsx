import type { ReactNode } from "react";
import { Highlight } from "@/components/ui/highlight";
import { isGeneratedKey, lineOf, type Titled } from "./title";

const NO_TERMS: readonly string[] = [];

/** A line of stored text, with its `code` shown as code and the searched words marked. */
export function TextLine({ text, terms = NO_TERMS }: { text: string; terms?: readonly string[] }): ReactNode {
  return text.split(/(?<!`)`([^`]+)`(?!`)/).map((part, index) => {
    const marked = <Highlight key={index} text={part} term={terms} />;
    if (index % 2 === 0) return marked;
    return (
      <code key={index} className="inline-code">
        {marked}
      </code>
    );
  });
}

/** A memory in a row: its key if someone chose it, then what it says. The caller truncates or clamps it. */
export function MemoryLine({ memory, terms }: { memory: Titled; terms?: readonly string[] }): ReactNode {
  const text = lineOf(memory, terms?.[0]);
  if (isGeneratedKey(memory.key)) return <TextLine text={text || "Untitled memory"} terms={terms} />;
  return (
    <>
      <span data-key className="mr-1 font-mono text-muted text-xs">
        <Highlight text={memory.key} term={terms ?? NO_TERMS} />
      </span>{" "}
      <TextLine text={text} terms={terms} />
    </>
  );
}
