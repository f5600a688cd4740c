"use client";

import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { KINDS } from "@/components/memory/entity-kinds";
import { Badge } from "@/components/ui/badge";
import { BarChart } from "@/components/ui/bar-chart";
import { plural } from "@/components/ui/format";
import { PageHeader, Section } from "@/components/ui/page";
import type { EntityDetail } from "@/lib/contract/schemas/entity";
import { EntityGraph } from "./entity-graph";
import { EntityTimeline } from "./entity-timeline";
import { monthBars } from "./month-bars";

function EntityDetails({ bankId, entity }: { bankId: string; entity: EntityDetail }): ReactNode {
  const hasNeighbours = entity.neighbours.length > 0;
  return (
    <>
      <PageHeader
        title={
          <>
            {entity.name}{" "}
            <Badge tone={KINDS[entity.kind].tone} className="ml-1 align-middle tracking-normal">
              {KINDS[entity.kind].label}
            </Badge>
          </>
        }
        description={`Mentioned in ${plural(entity.memories, "memory", "memories")}`}
      />
      <div className="grid @4xl:grid-cols-2 items-start gap-6">
        <Section
          title="Neighbours"
          description={
            hasNeighbours
              ? "Entities in the same memories. A dashed line joins two that appear together."
              : "No other entity appears in the same memories."
          }
          className="@4xl:sticky top-6"
        >
          {hasNeighbours && <EntityGraph bankId={bankId} entity={entity} />}
        </Section>
        <Section title="Over time" description="By when each memory happened, newest first.">
          <BarChart label="Mentions over time" bars={monthBars(entity.months)} />
          <EntityTimeline bankId={bankId} name={entity.name} />
        </Section>
      </div>
    </>
  );
}

export function EntityView({ name }: { name: string }): ReactNode {
  const bank = useBank();
  const entity = useOperation("getEntity", { bank: bank.id, name });
  return (
    <>
      <Link
        href={`/banks/${bank.id}/entities`}
        className="-mb-4 flex w-fit items-center gap-1 text-muted text-xs hover:text-ink"
      >
        <ArrowLeft aria-hidden className="size-3.5" />
        All entities
      </Link>
      <Loaded query={entity}>{(loaded) => <EntityDetails bankId={bank.id} entity={loaded} />}</Loaded>
    </>
  );
}
