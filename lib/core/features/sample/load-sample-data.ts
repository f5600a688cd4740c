import { eq } from "drizzle-orm";
import * as contract from "@/lib/contract/accounts";
import { ensureSessionBank } from "@/lib/core/features/users/banks";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { insertBank, openBank } from "@/lib/core/kernel/request/open-bank";
import { writeMemories } from "@/lib/core/memory/write/write";
import { banks } from "@/lib/db/schema/banks";
import { addAgentRuns } from "./agent-runs";
import { PROJECT_MEMORIES } from "./project-memories";
import { addRebookingPlan } from "./rebooking-plan";
import { toWrites } from "./sample-memory";
import { SESSION_MEMORIES, SESSION_NAME, USER_MEMORIES } from "./user-memories";

interface SampleBank {
  name: string;
  description: string;
  fill(ctx: BankContext): Promise<void>;
}

const SAMPLE_BANKS: SampleBank[] = [
  {
    name: "project-sample-ferries",
    description: "Sample data: the booking service of Skerry Line, an invented ferry company.",
    async fill(ctx) {
      await writeMemories(ctx, toWrites(PROJECT_MEMORIES, ctx.now));
      await addRebookingPlan(ctx);
      await addAgentRuns(ctx);
    },
  },
  {
    name: "user-sample-mira",
    description: "Sample data: what an assistant remembers about Mira, an invented person.",
    async fill(ctx) {
      await writeMemories(ctx, toWrites(USER_MEMORIES, ctx.now));
      await writeMemories(await ensureSessionBank(ctx, SESSION_NAME), toWrites(SESSION_MEMORIES, ctx.now));
    },
  },
];

export const loadSampleData = implement(contract.loadSampleData, async (ctx) => {
  const loaded = [];
  for (const sample of SAMPLE_BANKS) loaded.push(await load(ctx, sample));
  return { banks: loaded };
});

async function load(
  ctx: Context,
  { name, description, fill }: SampleBank,
): Promise<{ id: string; name: string; created: boolean }> {
  const created = await insertBank(ctx, name);
  if (!created)
    return { id: (await openBank(ctx, name, { access: "reader" })).bank.id, name, created: false };
  await ctx.db.update(banks).set({ description }).where(eq(banks.id, created.bank.id));
  await fill(created);
  return { id: created.bank.id, name, created: true };
}
