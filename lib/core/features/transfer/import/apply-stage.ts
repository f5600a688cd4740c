import { CairnError } from "@/lib/contract/errors";
import { createThreads } from "@/lib/core/features/threads/create-threads";
import { ensureSessionBank, ensureUserBank } from "@/lib/core/features/users/banks";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { stopGivingWay } from "@/lib/core/kernel/request/lock-wait";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { groupBy } from "../pieces";
import { archiveGone } from "./documents/archive-gone";
import { linkNotes } from "./documents/link-notes";
import { Outline } from "./documents/outline";
import { placeDocuments, placed } from "./documents/place-documents";
import { importLinks } from "./import-links";
import { importMemories } from "./import-memories";
import { type Owner, ownerName } from "./records";
import type { Stage } from "./stage";
import { refusedAt, type Tally } from "./tally";

/** Writes all that was staged, in the caller's one transaction. `onWritten` hears how many records each step took. */
export async function applyStage(
  ctx: Context,
  bank: string,
  stage: Stage,
  tally: Tally,
  onWritten: (count: number) => void,
): Promise<void> {
  const opened = new Map<string, BankContext>();
  async function bankOf(owner: Owner): Promise<BankContext> {
    const known = opened.get(ownerName(owner));
    if (known) return known;
    const { user, session } = owner;
    let target: BankContext;
    if (user === undefined) target = await openBank(ctx, bank, { access: "writer", create: true });
    else if (session === undefined) target = await userBank(ctx, user);
    else target = await ensureSessionBank(await bankOf({ user }), session);
    if (session === undefined) tally.banks.add(target.bank.name);
    opened.set(ownerName(owner), target);
    return target;
  }

  // Every lock is taken before any record is written, so that giving way to another writer wastes nothing.
  for (const owner of stage.owners) await bankOf(owner);
  await stopGivingWay(ctx);

  const { documents, options } = tally.reading;
  const hasDocuments = documents.byName.size > 0;
  const placements = hasDocuments ? await placeDocuments(await bankOf({}), stage, tally) : new Map();
  const outline = new Outline(documents, placements);
  for await (const batch of stage.memories()) {
    const named = batch.map((staged) => placed(staged, placements));
    for (const group of groupBy(named, ownerName).values()) {
      for (const { staged, outcome } of await importMemories(await bankOf(group[0] ?? {}), group, tally))
        outline.add(staged, outcome);
    }
    onWritten(batch.length);
  }
  if (hasDocuments) {
    if (!options.keep_existing) await archiveGone(await bankOf({}), outline.files, tally);
    await linkNotes(await bankOf({}), outline.files, tally);
  }
  for await (const batch of stage.links.batches()) {
    await importLinks(await bankOf({}), batch, tally);
    onWritten(batch.length);
  }
  for await (const batch of stage.threads.batches()) {
    const added = await createThreads(
      { ...(await bankOf({})), warn: (message) => tally.reading.warn(message, null) },
      batch.map(({ thread }) => thread),
    ).catch((error: unknown) => {
      throw refusedAt(error, batch);
    });
    tally.counts.threads += added.threads;
    tally.counts.messages += added.messages;
    onWritten(batch.length);
  }
}

async function userBank(ctx: Context, user: string): Promise<BankContext> {
  try {
    return await ensureUserBank(ctx, user);
  } catch (error) {
    if (!(error instanceof CairnError) || error.code !== "not_found") throw error;
    const fix = "Use a key that can, or the single bank option.";
    throw new CairnError(
      "forbidden",
      `The file has memories of user ${JSON.stringify(user)}, whom this key cannot reach. ${fix}`,
    );
  }
}
