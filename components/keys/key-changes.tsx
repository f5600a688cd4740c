"use client";

import { Activity } from "lucide-react";
import { useRouter } from "next/navigation";
import { createSerializer } from "nuqs";
import { type ReactNode, useState } from "react";
import { BurstChart } from "@/components/activity/burst-chart";
import { EventRow } from "@/components/activity/event-row";
import { type ActivityFilters, activityParams } from "@/components/activity/filters";
import { useOperation, usePages } from "@/components/data/hooks";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { RollbackDialog } from "@/components/rollback/rollback-dialog";
import type { RollbackRequest } from "@/components/rollback/use-rollback";
import { EmptyState } from "@/components/ui/states";

const activityHref = createSerializer(activityParams);

/** What a key wrote, in all the banks that its owner can read. Narrowing it further is Activity's job. */
export function KeyChanges({ keyId }: { keyId: string }): ReactNode {
  const router = useRouter();
  const [rollback, setRollback] = useState<RollbackRequest | null>(null);
  const feed = usePages("listActivity", { key_id: keyId, limit: 30 });
  const summary = useOperation("summarizeActivity", { key_id: keyId });
  const narrow = (filters: Partial<ActivityFilters>): void =>
    router.push(activityHref("/activity", { actor: `key:${keyId}`, ...filters }));

  return (
    <>
      <BurstChart buckets={summary.data?.buckets ?? []} onSelect={narrow} />
      <Loaded query={feed}>
        {(pages) => {
          const events = pages.flatMap((page) => page.events);
          if (events.length === 0) return <EmptyState icon={Activity} title="This key has changed nothing" />;
          return (
            <ul aria-label="Changes" className="divide-y rounded-lg border">
              {events.map((event) => (
                <EventRow
                  key={`${event.bank_id} ${event.id}`}
                  event={event}
                  showBank
                  onFilter={narrow}
                  onRollBack={setRollback}
                />
              ))}
            </ul>
          );
        }}
      </Loaded>
      <LoadMore query={feed} />
      {rollback && <RollbackDialog request={rollback} onClose={() => setRollback(null)} />}
    </>
  );
}
