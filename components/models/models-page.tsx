"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/components/data/hooks";
import { Loaded } from "@/components/data/loaded";
import { formatCount, plural } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Page, PageHeader } from "@/components/ui/page";
import type { OutputOf } from "@/lib/contract";
import { ModelCard } from "./model-card";

function VectorProgress({ vectors }: { vectors: NonNullable<OutputOf<"getModels">["vectors"]> }): ReactNode {
  const { memories, embedded, pending, dimensions } = vectors;
  const details = [
    pending > 0
      ? `${formatCount(pending)} waiting, and found by their words meanwhile.`
      : "Nothing is waiting.",
    dimensions && `Each vector has ${plural(dimensions, "dimension")}.`,
  ];
  return (
    <div className="space-y-1.5">
      <Meter
        role="progressbar"
        label="Embedded"
        value={embedded}
        max={memories}
        tone={embedded === memories ? "success" : "accent"}
        caption={`${formatCount(embedded)} of ${plural(memories, "memory", "memories")}`}
      />
      <p className="text-muted text-xs">{details.filter(Boolean).join(" ")}</p>
    </div>
  );
}

export function ModelsPage(): ReactNode {
  const models = useOperation("getModels", {});
  return (
    <Page width="narrow">
      <PageHeader
        title="Models"
        description="Recall by meaning is on by default, and the other models are optional. Each is set in the server's environment."
      />
      <Loaded query={models}>
        {({ embeddings, rerank, llm, vectors }) => (
          <div className="flex flex-col gap-4">
            <ModelCard
              title="Embeddings"
              description="Recall finds memories by meaning as well as by their words."
              status={embeddings}
              setup="CAIRN_EMBEDDINGS=local"
              fallback="Recall is using words alone"
            >
              {vectors && vectors.memories > 0 && <VectorProgress vectors={vectors} />}
            </ModelCard>
            <ModelCard
              title="Reranking"
              description="At budget high, a second model reads the best results and reorders them."
              status={rerank}
              setup="CAIRN_RERANK=local"
              fallback="Results keep their first order"
            />
            <ModelCard
              title="LLM"
              description="Proposes facts from threads and runs, and writes primers and summaries, always in the background."
              status={llm}
              setup={"CAIRN_LLM=http://127.0.0.1:11434/v1\nCAIRN_LLM_MODEL=llama3.2"}
              fallback="The last request failed and changed nothing"
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
