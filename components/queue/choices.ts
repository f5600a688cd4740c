import { request } from "@/components/data/call";
import { discardDraft, draftIdOf } from "@/components/data/draft-store";
import { quotedTitleOf } from "@/components/memory/title";
import type { Question } from "@/components/ui/confirm";
import { plural } from "@/components/ui/format";
import type { Json } from "@/lib/contract/json";
import type { ItemOf, QueueItem, QueueKind, ShownMemory } from "@/lib/contract/schemas/queue";
import { type Pair, subjectOf } from "./items";

/** A request that settles these items. */
export interface Step {
  items: QueueItem[];
  send: () => Promise<{ requestId: string }>;
}

/** One way to settle an item, or several of one kind. */
export interface Choice<Item extends QueueItem = QueueItem> {
  shortcut: string;
  label: string;
  steps(items: Item[]): Step[];
  /** For the toast. */
  describe(first: Item, count: number): string;
  /** The memory that leaves recall, which settles every other item about it too. */
  retires?(item: Item): ShownMemory;
  /** Asked first when the choice removes something for good. */
  question?(items: Item[]): Question | undefined;
  /** It changes no bank, so there is nothing to roll back. */
  isFinal?: boolean;
}

function oneByOne<Item extends QueueItem>(
  send: (item: Item) => ReturnType<Step["send"]>,
): (items: Item[]) => Step[] {
  return (items) => items.map((item) => ({ items: [item], send: () => send(item) }));
}

function bankByBank<Item extends QueueItem & { bank_id: string }>(
  send: (bank: string, items: Item[]) => ReturnType<Step["send"]>,
): (items: Item[]) => Step[] {
  return (all) =>
    [...new Set(all.map(({ bank_id }) => bank_id))].map((bank) => {
      const items = all.filter(({ bank_id }) => bank_id === bank);
      return { items, send: () => send(bank, items) };
    });
}

/** Every change names the version on screen, so that none acts on a text that the person has not read. */
function asShown({ id, version }: ShownMemory): { id: string; if_version: number } {
  return { id, if_version: version };
}

function nameOrCount(memory: ShownMemory, count: number, one: string, many?: string): string {
  return count === 1 ? quotedTitleOf(memory) : plural(count, one, many);
}

type Held = ItemOf<"held">;

function decide(decision: "accept" | "reject", value?: Json): Pick<Choice<Held>, "steps" | "describe"> {
  const verb = decision === "accept" ? "Accepted" : "Rejected";
  return {
    steps: bankByBank((bank, items) => {
      const proposals = items.map(({ proposal: { id, replaces } }) => ({
        id,
        value,
        if_version: decision === "accept" ? (replaces[0]?.version ?? 0) : undefined,
      }));
      return request("decideProposals", { bank, decision, proposals });
    }),
    describe({ proposal }, count) {
      const subject = { ...subjectOf(proposal), ...(value !== undefined && { value }) };
      return `${verb} ${count === 1 ? quotedTitleOf(subject) : plural(count, "change")}`;
    },
  };
}

function askAboutDeletes(items: Held[]): Question | undefined {
  const count = items.filter(({ proposal }) => proposal.action === "delete").length;
  if (count === 0) return undefined;
  return {
    title: `Delete ${plural(count, "memory", "memories")} for good?`,
    description: "Accepting removes the text and its history. It cannot be undone.",
    confirmLabel: "Accept and delete",
  };
}

export function acceptEdited(value: Json): Choice<Held> {
  return { shortcut: "a", label: "Accept edited", ...decide("accept", value) };
}

function keep(side: "newer" | "older"): Choice<Pair> {
  const other = side === "newer" ? "older" : "newer";
  return {
    shortcut: side.charAt(0),
    label: `Keep the ${side}`,
    steps: oneByOne((pair) => {
      const bank = pair.bank_id;
      // A repeat's tags and protection are still true, so they pass to the one that stays.
      if (pair.kind === "repeat")
        return request("mergeDuplicates", { bank, keep: asShown(pair[side]), archive: asShown(pair[other]) });
      return request("settleConflict", {
        bank,
        older: asShown(pair.older),
        newer: asShown(pair.newer),
        keep: side,
      });
    }),
    describe: (pair, count) =>
      `Kept ${count === 1 ? quotedTitleOf(pair[side]) : `the ${side} of ${count} pairs`}`,
    retires: (pair) => pair[other],
  };
}

function keepBoth(label: string): Choice<Pair> {
  return {
    shortcut: "b",
    label,
    steps: oneByOne(({ bank_id: bank, older, newer }) =>
      request("settleConflict", { bank, older: asShown(older), newer: asShown(newer), keep: "both" }),
    ),
    describe: (_pair, count) => (count === 1 ? "Kept both" : `Kept both of ${count} pairs`),
  };
}

/** Which memory takes the merged text. A note's text never changes, and a text shown in part cannot be rewritten. */
export function mergeTarget({ older, newer }: Pair): ShownMemory | undefined {
  if (!older.is_whole_text || !newer.is_whole_text) return undefined;
  return [newer, older].find(({ kind }) => kind !== "note");
}

/** The merge comes first, so that a sensitive text never enters a memory that is not yet marked. */
export function mergeInto(target: ShownMemory, value: string): Choice<Pair> {
  const otherOf = ({ older, newer }: Pair): ShownMemory => (target.id === newer.id ? older : newer);
  function stepsOf(pair: Pair): Step[] {
    const bank = pair.bank_id;
    let if_version = target.version;
    async function merge(): Promise<{ requestId: string }> {
      const merged = await request("mergeDuplicates", {
        bank,
        keep: asShown(target),
        archive: asShown(otherOf(pair)),
      });
      if_version = merged.output.kept.version;
      return merged;
    }
    const rewrite: Step["send"] = () =>
      request("updateMemory", { bank, id: target.id, if_version, value, memory_at: pair.newer.memory_at });
    return [merge, rewrite].map((send) => ({ items: [pair], send }));
  }
  return {
    shortcut: "m",
    label: "Merge",
    steps: (pairs) => pairs.flatMap(stepsOf),
    describe: () => `Merged into ${quotedTitleOf({ key: target.key, value })}`,
    retires: otherOf,
  };
}

function dismiss<Item extends ItemOf<"junk" | "task" | "credential">>(
  label: string,
  describe: Choice<Item>["describe"],
): Choice<Item> {
  return {
    shortcut: "d",
    label,
    steps: oneByOne(({ bank_id, finding_id }) => request("dismissFinding", { bank: bank_id, finding_id })),
    describe,
  };
}

const archive: Choice<ItemOf<"junk">> = {
  shortcut: "a",
  label: "Archive",
  steps: bankByBank((bank, items) =>
    request("updateMemories", {
      bank,
      memories: items.map(({ memory }) => ({ ...asShown(memory), is_archived: true })),
    }),
  ),
  describe: ({ memory }, count) => `Archived ${nameOrCount(memory, count, "memory", "memories")}`,
  retires: ({ memory }) => memory,
};

const scrub: Choice<ItemOf<"credential">> = {
  shortcut: "s",
  label: "Scrub",
  steps: oneByOne(async ({ bank_id: bank, source, source_id: id, is_in_key }) => {
    const done = await (is_in_key
      ? request("deleteMemory", { bank, id })
      : request("scrubCredentials", { bank, id, source }));
    // An unsaved edit of the memory has the credential too.
    discardDraft(draftIdOf(bank, id));
    return done;
  }),
  describe: (_item, count) =>
    `Removed. Revoke the ${count === 1 ? "credential where it was" : "credentials where they were"} issued too.`,
  question(items) {
    const inKeys = items.filter(({ is_in_key }) => is_in_key).length;
    const deletes = ` A key cannot change, so ${plural(inKeys, "memory", "memories")} with a credential in the key will be deleted whole.`;
    return {
      title: items.length === 1 ? "Scrub this credential?" : `Scrub ${items.length} credentials?`,
      description: `A credential is cut out of the text, its history, the search indexes and the traces.${inKeys > 0 ? deletes : " The rest of the text stays."} This cannot be undone.`,
      confirmLabel: inKeys > 0 ? "Delete for good" : "Scrub for good",
    };
  },
};

function setStatus(
  shortcut: string,
  label: string,
  status: "pending" | "completed",
  verb: string,
): Choice<ItemOf<"task">> {
  return {
    shortcut,
    label,
    steps: bankByBank((bank, items) =>
      request("updateMemories", {
        bank,
        memories: items.map(({ memory }) => ({ ...asShown(memory), status })),
      }),
    ),
    describe: ({ memory }, count) => `${verb} ${nameOrCount(memory, count, "task")}`,
  };
}

function onJobs(
  shortcut: string,
  label: string,
  name: "retryJobs" | "discardJobs",
  verb: string,
): Choice<ItemOf<"job">> {
  return {
    shortcut,
    label,
    steps: (items) => [{ items, send: () => request(name, { ids: items.map(({ job }) => job.id) }) }],
    describe: (_item, count) => `${verb} ${plural(count, "job")}`,
    isFinal: true,
  };
}

/** The first of each list is what people choose most often. */
export const CHOICES: Record<QueueKind, Choice[]> = {
  held: [
    { shortcut: "a", label: "Accept", ...decide("accept"), question: askAboutDeletes },
    { shortcut: "r", label: "Reject", ...decide("reject") },
  ],
  conflict: [keep("newer"), keep("older"), keepBoth("Both hold")],
  credential: [scrub, dismiss("Not a secret", (_item, count) => `Dismissed ${plural(count, "finding")}`)],
  repeat: [keep("newer"), keep("older"), keepBoth("Keep both")],
  junk: [
    archive,
    dismiss<ItemOf<"junk">>(
      "Not junk",
      ({ memory }, count) => `Kept ${nameOrCount(memory, count, "memory", "memories")}`,
    ),
  ],
  task: [
    setStatus("r", "Try again", "pending", "Reopened"),
    setStatus("c", "Mark completed", "completed", "Completed"),
    dismiss(
      "Leave it",
      (_item, count) => `Left ${plural(count, "task")} as ${count === 1 ? "it is" : "they are"}`,
    ),
  ],
  job: [
    onJobs("r", "Try again", "retryJobs", "Restarted"),
    onJobs("d", "Discard", "discardJobs", "Discarded"),
  ],
};
