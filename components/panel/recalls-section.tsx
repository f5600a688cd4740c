"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { type Pages, usePages } from "@/components/data/hooks";
import { LoadMore } from "@/components/data/loaded";
import { AuthorName } from "@/components/memory/author";
import { playgroundHref } from "@/components/navigation/playground-params";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Memory } from "@/lib/contract/schemas/memory";

function describeUse({ access_count, last_accessed_at }: Memory): ReactNode {
  if (!last_accessed_at) return "No agent has recalled it yet.";
  return (
    <>
      Agents have been given it {access_count === 1 ? "once" : plural(access_count, "time")}, by recall or by
      key, most recently <RelativeTime time={last_accessed_at} />.
    </>
  );
}

/** How often a memory is used, and the recorded recalls that delivered it. */
export function RecallsSection({ bank, memory }: { bank: string; memory: Memory }): ReactNode {
  const { id } = memory;
  const exposure = usePages("getExposure", { bank, id, limit: 5 });
  const isDelivered = Boolean(exposure.data?.[0]?.recipients.length);
  return (
    <Section title="Recalls" description={describeUse(memory)}>
      {isDelivered && <Deliveries exposure={exposure} />}
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        {isDelivered && (
          <Link href={`/traces?bank=${bank}&delivering=${id}`} prefetch={false} className="link">
            Recalls that delivered it
          </Link>
        )}
        <Link
          href={playgroundHref({ bank: [bank], why: id, why_bank: bank })}
          prefetch={false}
          className="link"
        >
          Test a query against it
        </Link>
      </div>
    </Section>
  );
}

function Deliveries({ exposure }: { exposure: Pages<"getExposure"> }): ReactNode {
  const pages = exposure.data ?? [];
  return (
    <>
      <ul aria-label="Recipients" className="space-y-1">
        {pages[0]?.recipients.map(({ actor, recalls, versions }) => (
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
        {pages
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
    </>
  );
}
