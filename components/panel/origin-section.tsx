"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { AuthorName } from "@/components/memory/author";
import { isGeneratedKey, threadTitleOf } from "@/components/memory/title";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { isPlainObject } from "@/lib/contract/json";
import type { Related } from "@/lib/contract/schemas/browse";
import type { Memory } from "@/lib/contract/schemas/memory";
import { runDocumentId } from "@/lib/contract/task-digest";
import { RelatedList } from "./related-list";

interface OriginSectionProps {
  memory: Memory;
  neighbours: Related[];
  isMember: boolean;
}

/** A fact that a model drew from a conversation or a run names it in `metadata.source`. */
function sourceOf({ metadata: { source } }: Memory, field: "thread_id" | "run_id"): string | undefined {
  const named = isPlainObject(source) ? source[field] : undefined;
  return typeof named === "string" ? named : undefined;
}

/** Who wrote a memory, in which run or conversation, and what was saved around it. */
export function OriginSection({ memory, neighbours, isMember }: OriginSectionProps): ReactNode {
  const { bank_id: bank, document_id } = memory;
  const run = memory.run_id ?? sourceOf(memory, "run_id");
  const thread_id = sourceOf(memory, "thread_id");
  const thread = useOperation("getThread", isMember && thread_id ? { bank, thread_id } : null).data;
  const linkTo = (page: string, query: Record<string, string>, label: string): ReactNode =>
    isMember ? (
      <Link href={`/banks/${bank}/${page}?${new URLSearchParams(query)}`} prefetch={false} className="link">
        {label}
      </Link>
    ) : (
      label
    );

  return (
    <Section title="Where it came from">
      <p className="wrap-anywhere">
        <AuthorName author={memory.author} /> {memory.version === 1 ? "wrote it" : "last changed it"}{" "}
        <RelativeTime time={memory.written_at} />.
        {run && (
          <> It is from {linkTo("activity", { run }, isGeneratedKey(run) ? "this run" : `the run ${run}`)}.</>
        )}
        {thread && (
          <> It is from the conversation {linkTo("threads", { thread: thread.id }, threadTitleOf(thread))}.</>
        )}
        {document_id && !document_id.startsWith(runDocumentId("")) && <> It is part of {document_id}.</>}
      </p>
      {neighbours.length > 0 && <RelatedList label="Saved around it" related={neighbours} />}
    </Section>
  );
}
