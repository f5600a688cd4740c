import { and, eq } from "drizzle-orm";
import type { Author } from "@/lib/contract/schemas/common";
import { runDocumentId } from "@/lib/contract/task-digest";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { holdForReview } from "@/lib/core/memory/gate/hold";
import { requireByKey } from "@/lib/core/memory/rows/lookup";
import { type Write, writeMemories } from "@/lib/core/memory/write/write";
import { proposals } from "@/lib/db/schema/review";

const HOUR_MS = 3_600_000;
const MS_BETWEEN_SAVES = 4 * 60_000;

interface SampleRun {
  id: string;
  agent: string;
  hours_ago: number;
  /** What the agent saved, in order, each with how often it has been recalled since. */
  saved: [text: string, recalls: number][];
}

/** Later runs change three facts of earlier ones, repeat two, and save three pieces of junk. */
const RUNS: SampleRun[] = [
  {
    id: "set-up-ci",
    agent: "claude-code",
    hours_ago: 290,
    saved: [
      ["The project uses npm as its package manager.", 41],
      ["Run the migrations before starting the worker.", 18],
      [
        "To get a local database with a week of sailings:\n\n```sh\nmake db-reset\nmake seed ROUTE=great-tern\n```",
        26,
      ],
      ["The staging database runs Postgres 14.", 9],
      ["Tests passed.", 7],
    ],
  },
  {
    id: "fix-card-timeouts",
    agent: "codex",
    hours_ago: 170,
    saved: [
      [
        "The card provider's sandbox declines any amount that ends in 13 cents. That is how to test a failed payment.",
        12,
      ],
      ["Mira owns the payments service.", 15],
      ["Let me check that file.", 2],
      ["Webhook signatures cover the raw body, so `verifySignature` must run before the JSON is parsed.", 8],
      ["The timetable page is cached by Cloudflare.", 5],
    ],
  },
  {
    id: "upgrade-dependencies",
    agent: "claude-code",
    hours_ago: 27,
    saved: [
      ["We switched from npm to pnpm.", 3],
      ["The staging database runs Postgres 16.", 1],
      [
        "The PDF library is pinned, because its next major version drops the font that tickets are printed in.",
        2,
      ],
      ["Before starting the worker, run the migrations.", 1],
    ],
  },
  {
    id: "rebooking-engine",
    agent: "codex",
    hours_ago: 2,
    saved: [
      ["Wen now owns the payments service.", 0],
      [
        "`findSpace` looks at the next six sailings on a route and stops at the first with room for the whole party.",
        1,
      ],
      ["Cloudflare caches the timetable page.", 0],
      ["Livestock trailers cannot be moved automatically: the harbour desk must book them a pen.", 0],
      ["ok", 0],
    ],
  },
];

/** The sample's agents have no keys behind them. */
function agentNamed(name: string): Author {
  return { type: "key", id: null, name };
}

/** As `remember` stores them: under generated keys, in their run's document. */
function toWrites({ id, agent, hours_ago, saved }: SampleRun, now: Date): Write[] {
  return saved.map(([value, access_count], index) => {
    const at = new Date(now.getTime() - hours_ago * HOUR_MS + index * MS_BETWEEN_SAVES);
    return {
      value,
      run_id: id,
      document_id: runDocumentId(id),
      memory_at: at.toISOString(),
      access_count,
      last_accessed_at: access_count > 0 ? new Date(now.getTime() - HOUR_MS).toISOString() : null,
      origin: { author: agentNamed(agent), written_at: at, created_at: at, updated_at: at },
    };
  });
}

async function proposeChange(ctx: BankContext, key: string, value: string, agent: string): Promise<void> {
  const current = await requireByKey(ctx, key);
  await holdForReview(ctx, [{ action: "write", key, current, fields: { value }, reason: "locked" }]);
  await ctx.db
    .update(proposals)
    .set({ proposed_by: agentNamed(agent) })
    .where(and(eq(proposals.bank_id, ctx.bank.id), eq(proposals.key, key)));
}

/** What two agents saved over two weeks, and a change to a locked memory, so that the queue has work in it. */
export async function addAgentRuns(ctx: BankContext): Promise<void> {
  await writeMemories(
    ctx,
    RUNS.flatMap((run) => toWrites(run, ctx.now)),
  );
  await proposeChange(
    ctx,
    "policy/islanders",
    "Island residents pay half fare, and 15% of the vehicle deck is kept for them until one hour before departure.",
    "codex",
  );
}
