import Link from "next/link";
import type { ReactNode } from "react";
import { playgroundHref } from "@/components/navigation/playground-params";
import { plural } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Memory } from "@/lib/contract/schemas/memory";

export function LastRecalled({ bank, memory }: { bank: string; memory: Memory }): ReactNode {
  const { id, last_accessed_at, access_count } = memory;
  return (
    <Section title="Recall">
      {last_accessed_at ? (
        <p>
          Last recalled <RelativeTime time={last_accessed_at} />. Agents have been given it{" "}
          {access_count === 1 ? "once" : plural(access_count, "time")}, by recall or by key.
        </p>
      ) : (
        <p className="text-muted">No agent has recalled it yet.</p>
      )}
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        <Link href={`/traces?bank=${bank}&delivering=${id}`} prefetch={false} className="link">
          Recalls that delivered it
        </Link>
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
