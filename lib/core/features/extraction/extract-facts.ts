import { sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/extraction";
import { requireThread } from "@/lib/core/features/threads/thread-lookup";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueue } from "@/lib/core/kernel/jobs/enqueue";
import { chatModelOf } from "@/lib/core/kernel/models/chat";
import { implement } from "@/lib/core/kernel/request/implement";
import { asJob } from "@/lib/core/kernel/request/scope";
import { askForFacts, type Fact } from "./ask-for-facts";
import { proposeFacts } from "./propose-facts";
import { relatedMemories } from "./related-memories";
import { inChunks, readSource, type Source } from "./source";

const JOB = "extraction.facts";
const KNOWN = { limit: 12, shareOfInput: 0.3 };
/** A run retains task by task, and appends that come within this time are read together. */
const RUN_DELAY_SECONDS = 60;

export const extractFactsJob = defineJob<Source>({
  name: JOB,
  label: "Extract facts",
  retries: 2,
  async run(cairn, { bankId, data: source, signal }): Promise<void> {
    const llm = chatModelOf(cairn);
    if (!llm) throw new Error("No LLM is set up in the process that ran this job. Set CAIRN_LLM there.");
    const entries =
      (await asJob(cairn, JOB, bankId, (ctx) => readSource(ctx, source), { lock: false })) ?? [];
    const knownChars = Math.floor(llm.maxInputChars * KNOWN.shareOfInput);

    const facts: Fact[] = [];
    for (const chunk of inChunks(entries, llm.maxInputChars - knownChars)) {
      const known = await relatedMemories(cairn, JOB, bankId, {
        query: chunk.map(({ text }) => text).join("\n"),
        tags: chunk[0]?.tags.filter((tag) => tag.startsWith("branch:")) ?? [],
        limit: KNOWN.limit,
        maxChars: knownChars,
        budget: "mid",
        where: "run_id" in source ? sql`memories.run_id is distinct from ${source.run_id}` : undefined,
      });
      facts.push(...(await askForFacts(llm, chunk, known, signal)));
    }
    // Written only now, so that one malformed answer leaves nothing half done.
    if (facts.length > 0)
      await asJob(cairn, JOB, bankId, (ctx) => proposeFacts(ctx, source, facts, llm.name));
  },
});

/** For `CAIRN_LLM_EXTRACT_RUNS=on`. */
export async function extractFromRunLater(ctx: BankContext, run_id: string): Promise<void> {
  if (!ctx.cairn.settings.models.llm?.extractsRuns) return;
  await enqueue(ctx, extractFactsJob, { run_id }, { delaySeconds: RUN_DELAY_SECONDS });
}

async function requireSource(
  ctx: BankContext,
  { thread_id, run_id }: { thread_id?: string; run_id?: string },
): Promise<Source> {
  if (thread_id && !run_id) return { thread_id: (await requireThread(ctx, thread_id)).id };
  if (thread_id || !run_id) throw new CairnError("invalid_input", "Send either thread_id or run_id.");
  if ((await readSource(ctx, { run_id })).length > 0) return { run_id };
  throw new CairnError(
    "not_found",
    `This bank holds nothing from the run ${JSON.stringify(run_id)}. Retain it first.`,
  );
}

export const extractFacts = implement(contract.extractFacts, async (ctx, input) => {
  const source = await requireSource(ctx, input);
  if (!ctx.cairn.settings.models.llm) {
    throw new CairnError(
      "conflict",
      "Extracting facts needs an LLM. Set CAIRN_LLM and CAIRN_LLM_MODEL on the server.",
    );
  }
  await enqueue(ctx, extractFactsJob, source);
  ctx.record({ detail: source });
  return { queued: true as const };
});
