"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { KIND_LABELS } from "@/components/memory/labels";
import { formatDateTime } from "@/components/ui/format";
import { Details, Section } from "@/components/ui/page";
import type { Related } from "@/lib/contract/schemas/browse";
import type { Memory } from "@/lib/contract/schemas/memory";
import { LineageSection } from "./lineage-section";
import { MemoryEntities } from "./memory-entities";
import { OriginSection } from "./origin-section";
import { RecallsSection } from "./recalls-section";
import { RelatedList } from "./related-list";
import { isConflict, isReplacement } from "./standing";

const GROUPS: Record<string, (related: Related) => boolean> = {
  Conflicts: isConflict,
  Replacements: isReplacement,
  Links: ({ relation }) => ["parent", "child", "links_to", "linked_from"].includes(relation),
  "Similar memories": ({ relation }) => relation === "similar",
};

/** `isMember` is false for a visitor to a public bank, who may read memories but not how they are used. */
export function MemoryDetails({ memory, isMember }: { memory: Memory; isMember: boolean }): ReactNode {
  const bank = memory.bank_id;
  const query = useOperation("listRelated", { bank, id: memory.id });
  return (
    <Loaded query={query}>
      {({ related, has_more }) => (
        <div className="flex flex-col gap-6">
          {Object.entries(GROUPS).map(
            ([title, belongs]) =>
              related.some(belongs) && (
                <Section key={title} title={title}>
                  <RelatedList label={title} related={related.filter(belongs)} />
                </Section>
              ),
          )}
          {has_more && <p className="text-muted">It is tied to more memories than are shown.</p>}
          {isMember && <RecallsSection {...{ bank, memory }} />}
          <OriginSection
            {...{ memory, isMember }}
            neighbours={related.filter(({ relation }) => relation === "before" || relation === "after")}
          />
          {isMember && (
            <>
              <LineageSection {...{ bank, memory }} />
              <MemoryEntities {...{ bank, memory }} />
            </>
          )}
          <Section title="Details">
            <Details
              items={[
                { label: "Key", value: <span className="font-mono text-xs">{memory.key}</span> },
                { label: "Id", value: <span className="font-mono text-xs">{memory.id}</span> },
                { label: "Kind", value: KIND_LABELS[memory.kind] },
                { label: "Created", value: formatDateTime(memory.created_at) },
                { label: "Updated", value: formatDateTime(memory.updated_at) },
              ]}
            />
          </Section>
        </div>
      )}
    </Loaded>
  );
}
