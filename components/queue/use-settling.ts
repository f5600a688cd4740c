import { useState } from "react";
import { hasCode } from "@/components/data/call";
import { dropOrphanedDrafts } from "@/components/data/draft-store";
import { useRefresh } from "@/components/data/hooks";
import { type BankRequest, useUndo } from "@/components/data/undo";
import { useConfirm } from "@/components/ui/confirm";
import { plural } from "@/components/ui/format";
import { toast } from "@/components/ui/toast";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import type { Choice } from "./choices";
import { memoriesOf } from "./items";

/** A settled item is kept off the screen this long, which is time enough for the list to be read again. */
const HIDDEN_MS = 10_000;

export interface Settling {
  /** The items, without those that were just settled here. */
  waiting: QueueItem[];
  /** Resolves to whether every item was settled. */
  settle: (choice: Choice, items: QueueItem[]) => Promise<boolean>;
}

function whyRefused(error: unknown): string {
  if (hasCode(error, "version_conflict") || hasCode(error, "locked"))
    return "The memory changed while you were looking at it. Read what it says now, and decide again.";
  const message = error instanceof Error ? error.message : String(error);
  return hasCode(error, "conflict") && /\balready\b/.test(message)
    ? "Someone else has settled it already."
    : message;
}

function isAbout(item: QueueItem, memoryIds: Set<string>): boolean {
  return memoriesOf(item).some(({ bank_id, id }) => memoryIds.has(bank_id + id));
}

/** Leaves out each item that an earlier one settles, by retiring a memory that both are about. */
function plan(choice: Choice, chosen: QueueItem[]): { items: QueueItem[]; retired: Set<string> } {
  const retired = new Set<string>();
  const items = chosen.filter((item) => {
    if (isAbout(item, retired)) return false;
    const memory = choice.retires?.(item);
    if (memory) retired.add(memory.bank_id + memory.id);
    return true;
  });
  return { items, retired };
}

/** One item that is refused does not stop the others. */
async function send(
  choice: Choice,
  items: QueueItem[],
): Promise<{ requests: BankRequest[]; refused: Map<QueueItem, unknown> }> {
  const requests: BankRequest[] = [];
  const refused = new Map<QueueItem, unknown>();
  for (const step of choice.steps(items)) {
    if (step.items.some((item) => refused.has(item))) continue;
    try {
      const { requestId } = await step.send();
      const bank = step.items[0]?.bank_id;
      if (bank) requests.push({ bank, requestId });
    } catch (error) {
      for (const item of step.items) refused.set(item, error);
    }
  }
  return { requests, refused };
}

/** Takes items off the list at once, so that the next can be read while the server works. `onBack` hears of an Undo or a refusal. */
export function useSettling(listed: QueueItem[], onBack: (id: string) => void): Settling {
  const [hidden, setHidden] = useState<string[][]>([]);
  const confirm = useConfirm();
  const offerUndo = useUndo();
  const refresh = useRefresh();

  async function settle(choice: Choice, chosen: QueueItem[]): Promise<boolean> {
    const question = choice.question?.(chosen);
    const { items, retired } = plan(choice, chosen);
    const [first] = items;
    if (!first || (question && !(await confirm(question)))) return false;

    const ids = [...items, ...listed.filter((item) => isAbout(item, retired))].map(({ id }) => id);
    const show = (): void => setHidden((all) => all.filter((other) => other !== ids));
    const bringBack = ({ id }: QueueItem): void => {
      show();
      onBack(id);
    };
    setHidden((all) => [...all, ids]);
    const { requests, refused } = await send(choice, items);
    refresh();
    setTimeout(show, HIDDEN_MS);

    const settled = items.filter((item) => !refused.has(item));
    const message = settled[0] ? choice.describe(settled[0], settled.length) : "Done in part";
    if (question || choice.isFinal) {
      if (settled.length > 0) toast(message);
      void dropOrphanedDrafts();
    } else if (requests.length > 0) offerUndo(message, requests, () => bringBack(first));

    const [failure] = refused;
    if (!failure) return true;
    bringBack(failure[0]);
    const title = items.length === 1 ? "Not settled" : `${plural(refused.size, "item")} not settled`;
    toast.warning(title, { description: whyRefused(failure[1]), duration: 10_000 });
    return false;
  }

  return { waiting: listed.filter(({ id }) => !hidden.some((ids) => ids.includes(id))), settle };
}
