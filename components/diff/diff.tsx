"use client";

import { type ReactNode, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { plural } from "@/components/ui/format";
import { comparableTexts, type DiffBlock, diffBlocks } from "./diff-blocks";

const SIDES = {
  same: { sign: "", spoken: "", row: "text-muted", signColour: "" },
  removed: { sign: "−", spoken: "Removed: ", row: "bg-danger-soft/70", signColour: "text-danger" },
  added: { sign: "+", spoken: "Added: ", row: "bg-success-soft/70", signColour: "text-success" },
};
const CONTEXT_LINES = 3;

interface DiffProps {
  /** Any JSON or text. Undefined means that this side does not exist. */
  before: unknown;
  after: unknown;
  beforeLabel?: ReactNode;
  afterLabel?: ReactNode;
  /** Sets text in a fixed-width font, as JSON always is. */
  isCode?: boolean;
}

export function Diff({ before, after, beforeLabel, afterLabel, isCode }: DiffProps): ReactNode {
  const blocks = useMemo(() => diffBlocks(...comparableTexts(before, after)), [before, after]);
  const isJson = [before, after].some((side) => side !== undefined && typeof side !== "string");
  return (
    <div className="min-w-0 overflow-hidden rounded-md border">
      {(beforeLabel || afterLabel) && (
        <div className="flex flex-wrap gap-x-4 border-b bg-canvas px-2.5 py-1.5 text-muted text-xs">
          {beforeLabel && (
            <p>
              <span className="font-mono text-danger">−</span> {beforeLabel}
            </p>
          )}
          {afterLabel && (
            <p>
              <span className="font-mono text-success">+</span> {afterLabel}
            </p>
          )}
        </div>
      )}
      <div className={cn((isJson || isCode) && "font-mono text-xs leading-5")}>
        {blocks.map((block, index) => (
          <Block key={index} block={block} />
        ))}
        {blocks.length === 0 && <Row kind="same">Empty</Row>}
      </div>
    </div>
  );
}

function Row({ kind, children }: { kind: DiffBlock["kind"]; children: ReactNode }): ReactNode {
  const { sign, spoken, row, signColour } = SIDES[kind];
  return (
    <div className={cn("relative flex py-1 pr-2.5", row)}>
      <span aria-hidden className={cn("w-7 shrink-0 select-none text-center font-mono", signColour)}>
        {sign}
      </span>
      <span className="sr-only select-none">{spoken}</span>
      <p className="wrap-anywhere min-w-0 whitespace-pre-wrap">{children}</p>
    </div>
  );
}

function Block({ block: { kind, spans } }: { block: DiffBlock }): ReactNode {
  if (kind === "same") return <Unchanged text={spans[0]?.text ?? ""} />;
  const Changed = kind === "added" ? "ins" : "del";
  const changedClass = cn(
    "rounded-xs box-decoration-clone no-underline",
    kind === "added" ? "bg-success/25" : "bg-danger/25",
  );
  return (
    <Row kind={kind}>
      {spans.map(({ text, changed }, index) =>
        changed ? (
          <Changed key={index} className={changedClass}>
            {text}
          </Changed>
        ) : (
          text
        ),
      )}
    </Row>
  );
}

function Unchanged({ text }: { text: string }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const lines = text.replace(/\n$/, "").split("\n");
  const folded = lines.length - 2 * CONTEXT_LINES;
  if (expanded || folded <= CONTEXT_LINES) return <Row kind="same">{text}</Row>;
  return (
    <>
      <Row kind="same">{lines.slice(0, CONTEXT_LINES).join("\n")}</Row>
      <button
        type="button"
        onClick={() => setExpanded(true)}
        className="h-7 w-full bg-subtle pl-7 text-left font-sans text-muted text-xs -outline-offset-2 hover:text-ink"
      >
        Show {plural(folded, "unchanged line")}
      </button>
      <Row kind="same">{lines.slice(-CONTEXT_LINES).join("\n")}</Row>
    </>
  );
}
