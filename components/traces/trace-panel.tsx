"use client";

import { FlaskConical } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { viaSurface } from "@/components/activity/surfaces";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { memoryHref } from "@/components/navigation/navigation";
import { playgroundHref } from "@/components/navigation/playground-params";
import { type RankedRow, RankingList } from "@/components/recall/ranking-list";
import { ButtonLink } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatCount, formatDateTime } from "@/components/ui/format";
import { Details, Section } from "@/components/ui/page";
import { SidePanel } from "@/components/ui/side-panel";
import { Notice } from "@/components/ui/states";
import type { RecallRequest } from "@/lib/contract/schemas/recall";
import type { Trace, TraceEntry } from "@/lib/contract/schemas/trace";
import { withoutQuery } from "./trace-table";

function replayHref({ id, bank_ids, request }: Trace): string {
  const { tags, primers, budget, max_tokens } = request as Partial<RecallRequest>;
  return playgroundHref({ trace: id, bank: bank_ids, tag: tags, primer: primers, budget, cap: max_tokens });
}

function toRow({ memory, version, ...entry }: TraceEntry): RankedRow {
  const remark = memory && memory.version !== version ? "Edited since" : undefined;
  return { ...entry, key: memory?.key, text: memory?.excerpt, remark, outdated: entry.is_outdated && {} };
}

export function TracePanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const trace = useOperation("getTrace", { id });
  const replay = trace.data?.query && (
    <ButtonLink size="sm" icon={FlaskConical} href={replayHref(trace.data)}>
      Replay in playground
    </ButtonLink>
  );
  return (
    <SidePanel label="Trace" actions={replay} onClose={onClose}>
      <Loaded query={trace}>{(loaded) => <TraceDetails trace={loaded} />}</Loaded>
    </SidePanel>
  );
}

function TraceDetails({ trace }: { trace: Trace }): ReactNode {
  const router = useRouter();
  const { tags = [], tool_tags = [], budget, max_tokens } = trace.request as Partial<RecallRequest>;
  const cap = max_tokens ? ` of ${formatCount(max_tokens)}` : "";
  const facts = [
    { label: "When", value: `${formatDateTime(trace.at)}, in ${trace.duration_ms.toFixed(1)} ms` },
    {
      label: "Asked by",
      value: (
        <>
          <AuthorName author={trace.actor} /> <span className="text-muted">{viaSurface(trace.surface)}</span>
        </>
      ),
    },
    {
      label: "Banks",
      value: trace.bank_names.join(", "),
    },
    {
      label: "Run",
      value: trace.run_id && (
        <Link href={`/traces?run=${encodeURIComponent(trace.run_id)}`} className="link">
          {trace.run_id}
        </Link>
      ),
    },
    { label: "Tags", value: tags.join(", ") },
    { label: "Model's tags", value: tool_tags.join(", ") },
    { label: "Budget", value: budget },
    { label: "Block", value: `${formatCount(trace.block_bytes)}${cap} bytes` },
  ];
  return (
    <>
      {trace.query ? (
        <CodeSnippet title="Query" code={trace.query} wrap className="max-h-56" />
      ) : (
        <p className="text-muted">{withoutQuery(trace)}.</p>
      )}
      <Details items={facts.filter(({ value }) => value)} />
      {trace.is_empty && <Notice tone="warning">This recall found nothing.</Notice>}
      {trace.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {trace.entries.length > 0 && (
        <Section
          title="Ranking"
          description="The scores are from then. A trace keeps no text, so each memory reads as it does now."
        >
          <RankingList
            label="Ranking"
            rows={trace.entries.map(toRow)}
            top={Math.max(...trace.entries.map(({ score }) => score))}
            showBanks={trace.bank_ids.length > 1}
            onOpen={(row) => router.push(memoryHref(row.bank_id, row.id))}
          />
        </Section>
      )}
    </>
  );
}
