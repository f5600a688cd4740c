"use client";

import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Badge } from "@/components/ui/badge";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, Td, Th } from "@/components/ui/table";
import type { Processor, Sweep, SweepCounts } from "@/lib/contract/schemas/retention";

const PROCESSORS: Record<Processor, string> = {
  rules: "Rules",
  expiry: "Expiry",
  token_limit: "Token limit",
  summarizer: "Summarizer",
};
const COUNTS: Record<keyof SweepCounts, (count: number) => string> = {
  memories_archived: (count) => `${plural(count, "memory", "memories")} archived`,
  memories_expired: (count) => `${plural(count, "expired memory", "expired memories")} deleted`,
  sessions_deleted: (count) => `${plural(count, "session")} deleted`,
  versions_deleted: (count) => `${plural(count, "version")} deleted`,
  traces_deleted: (count) => `${plural(count, "trace")} deleted`,
  messages_dropped: (count) => `${plural(count, "message")} dropped`,
  messages_summarized: (count) => `${plural(count, "message")} summarized`,
};

function describe({ counts, method, model, error }: Sweep): string {
  const how = method === "key_sentences" ? " as key sentences" : ` by ${model}`;
  const done = (Object.entries(counts) as [keyof SweepCounts, number][]).map(
    ([name, count]) => COUNTS[name](count) + (name === "messages_summarized" ? how : ""),
  );
  return [done.join(", "), error].filter(Boolean).join(". ") || "Nothing was due";
}

export function SweepLog({ bank }: { bank: string }): ReactNode {
  const sweeps = usePages("listRetentionRuns", { bank, limit: 20 });
  return (
    <Section title="Sweeps" description="Rules are checked every hour, and expired memories every minute.">
      <Loaded query={sweeps}>
        {(pages) => {
          const rows = pages.flatMap((page) => page.runs);
          if (rows.length === 0) return <p className="text-muted">Nothing has been due yet.</p>;
          return (
            <Table label="Sweeps">
              <thead>
                <tr>
                  <Th>When</Th>
                  <Th>Processor</Th>
                  <Th className="w-full">Result</Th>
                </tr>
              </thead>
              <tbody>
                {rows.map((sweep) => (
                  <tr key={sweep.id}>
                    <Td className="text-muted">
                      <RelativeTime time={sweep.at} />
                    </Td>
                    <Td className="whitespace-nowrap">{PROCESSORS[sweep.processor]}</Td>
                    <Td>
                      {sweep.error && (
                        <Badge tone="danger" className="mr-2">
                          Failed
                        </Badge>
                      )}
                      {describe(sweep)}
                    </Td>
                  </tr>
                ))}
              </tbody>
            </Table>
          );
        }}
      </Loaded>
      <LoadMore query={sweeps} />
    </Section>
  );
}
