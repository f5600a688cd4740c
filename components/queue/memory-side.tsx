import { diffWords } from "diff";
import { type ReactNode, useMemo } from "react";
import { AuthorName } from "@/components/memory/author";
import { MemoryMarks, TagList } from "@/components/memory/badges";
import { StoredText } from "@/components/memory/stored-text";
import { isGeneratedKey } from "@/components/memory/title";
import { Badge } from "@/components/ui/badge";
import { plural } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Author } from "@/lib/contract/schemas/common";
import type { ShownMemory } from "@/lib/contract/schemas/queue";

/** The text, with the words that the other lacks marked. */
function OwnWords({ text, other }: { text: string; other: string }): ReactNode {
  const parts = useMemo(
    () => diffWords(other, text, { ignoreCase: true, maxEditLength: 300 }),
    [text, other],
  );
  const shared =
    parts?.reduce((sum, { value, added, removed }) => sum + (added || removed ? 0 : value.length), 0) ?? 0;
  // Marking most of a text points at nothing.
  if (!parts || shared < Math.min(text.length, other.length) / 2) return text;
  return parts.map(({ value, added, removed }, index) => {
    if (removed) return null;
    return added ? <mark key={index}>{value}</mark> : value;
  });
}

/** Who wrote something, when, and how often agents were given it. */
export function Byline({
  author,
  at,
  uses,
}: {
  author: Author | null;
  at: string;
  uses: number | null;
}): ReactNode {
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-1.5 text-muted text-xs">
      {author && (
        <>
          <AuthorName author={author} /> ·
        </>
      )}
      <RelativeTime time={at} />
      {uses !== null && <span>· {uses === 0 ? "never recalled" : `recalled ${plural(uses, "time")}`}</span>}
    </span>
  );
}

interface MemorySideProps {
  memory: ShownMemory;
  heading?: string;
  /** The memory beside it, whose differences are marked. */
  other?: ShownMemory;
  onOpen: (memory: ShownMemory) => void;
}

export function MemorySide({ memory, heading, other, onOpen }: MemorySideProps): ReactNode {
  const isOneLine = !/[\n`]/.test(memory.excerpt + (other?.excerpt ?? ""));
  return (
    <div className="flex min-w-0 flex-col gap-2 p-3">
      {heading && <p className="font-medium text-muted text-xs">{heading}</p>}
      <div className="flex-1 text-base">
        {other && isOneLine ? (
          <p className="wrap-anywhere whitespace-pre-wrap">
            <OwnWords text={memory.excerpt} other={other.excerpt} />
          </p>
        ) : (
          <StoredText value={memory.excerpt.trim() || "(empty)"} />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
        {!isGeneratedKey(memory.key) && (
          <span className="truncate font-mono text-muted text-xs">{memory.key}</span>
        )}
        <MemoryMarks memory={memory} />
        {memory.retention_policy === "permanent" && <Badge>Permanent</Badge>}
        <TagList tags={memory.tags.filter((tag) => !/^(?:scope:main|source:)/.test(tag))} most={4} />
      </div>
      <div className="flex items-center justify-between gap-2">
        <Byline author={memory.author} at={memory.memory_at} uses={memory.access_count} />
        <button
          type="button"
          aria-label={heading && `Open the ${heading.toLowerCase()}`}
          className="link min-h-6 shrink-0 text-xs"
          onClick={() => onOpen(memory)}
        >
          {memory.is_whole_text || memory.excerpt.length < 1_000 ? "Open" : "Open to read all"}
        </button>
      </div>
    </div>
  );
}
