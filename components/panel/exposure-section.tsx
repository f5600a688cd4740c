"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { usePages } from "@/components/data/hooks";
import { LoadMore } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Memory } from "@/lib/contract/schemas/memory";

export function ExposureSection({ bank, memory }: { bank: string; memory: Memory }): ReactNode {
  const exposure = usePages("getExposure", { bank, id: memory.id, limit: 5 });
  const recipients = exposure.data?.[0]?.recipients;
  if (!exposure.data || !recipients) return null;
  if (recipients.length === 0)
    return <Section title="Exposure" description="No recorded recall has delivered it." />;
  return (
    <Section title="Exposure" description="Who recorded recalls have given it to.">
      <ul aria-label="Recipients" className="space-y-1">
        {recipients.map(({ actor, recalls, versions }) => (
          <li key={`${actor.type} ${actor.id}`} className="flex justify-between gap-3">
            <AuthorName author={actor} />
            <span className="text-right text-muted">
              {plural(recalls, "recall")}, {versions.length === 1 ? "version" : "versions"}{" "}
              {versions.join(", ")}
            </span>
          </li>
        ))}
      </ul>
      <ul aria-label="Recalls" className="divide-y rounded-lg border">
        {exposure.data
          .flatMap((page) => page.recalls)
          .map(({ id, kind, query, actor, version, at }) => (
            <li key={id} className="px-3 py-1.5">
              <Link href={`/traces?trace=${id}`} prefetch={false} className="link block truncate">
                {query || (kind === "context" ? "Context load" : "Recall")}
              </Link>
              <p className="truncate text-muted text-xs">
                {actor.name} · version {version ?? "unknown"} · <RelativeTime time={at} />
              </p>
            </li>
          ))}
      </ul>
      <LoadMore query={exposure} />
    </Section>
  );
}
