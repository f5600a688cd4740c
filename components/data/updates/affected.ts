import type { OperationName } from "@/lib/contract";
import type { Changed, ChangeKind } from "@/lib/contract/updates";

const CONTENTS: ChangeKind[] = ["memories", "settings"];
/** With how often each memory was used, or what jobs found about it. */
const IN_USE: ChangeKind[] = [...CONTENTS, "traces", "findings"];
const REVIEW: ChangeKind[] = [...CONTENTS, "proposals"];
const EVENTS: ChangeKind[] = [...REVIEW, "findings"];
const RECALLS: ChangeKind[] = [...CONTENTS, "traces"];
const OF_BANKS: ChangeKind[] = [...EVENTS, "traces", "jobs"];

/** What can change each operation's reply. One that is not listed follows every kind but the server's own. */
const SHOWS: Partial<Record<OperationName, ChangeKind[]>> = {
  comparePast: CONTENTS,
  countMemories: CONTENTS,
  countProposals: REVIEW,
  countQueue: [...EVENTS, "jobs"],
  explainRecall: [...CONTENTS, "findings"],
  findCredentials: EVENTS,
  getBank: [...CONTENTS, "jobs"],
  getBankModels: ["jobs"],
  getCredentialPolicy: ["settings"],
  getDefaultRetention: ["settings"],
  getEntity: CONTENTS,
  getExposure: RECALLS,
  getKey: ["keys", "settings"],
  getLineage: REVIEW,
  getMemory: IN_USE,
  getMemoryByKey: IN_USE,
  getModels: ["server", "jobs", "findings"],
  getRetention: ["settings"],
  getStatus: ["server", "jobs", "accounts", ...RECALLS],
  getTaskGraph: CONTENTS,
  getThread: CONTENTS,
  getTrace: CONTENTS,
  listAccounts: ["accounts", "keys"],
  listActivity: EVENTS,
  listAllKeys: ["keys", "accounts"],
  listBanks: ["settings"],
  listChecks: CONTENTS,
  listEntities: CONTENTS,
  listEntityMemories: CONTENTS,
  listJobs: ["jobs", "server"],
  listKeys: ["keys", "settings"],
  listLearned: CONTENTS,
  listLinks: CONTENTS,
  listMessages: CONTENTS,
  listPlans: CONTENTS,
  listPrimers: CONTENTS,
  listProposals: REVIEW,
  listQueue: [...EVENTS, "jobs"],
  listRecentChanges: CONTENTS,
  listRelated: [...CONTENTS, "findings"],
  listShares: ["settings", "accounts"],
  listTags: CONTENTS,
  listThreads: CONTENTS,
  listTraces: RECALLS,
  listVersions: CONTENTS,
  loadContext: CONTENTS,
  previewMemories: RECALLS,
  previewRecall: [...CONTENTS, "findings"],
  searchMemories: [...CONTENTS, "findings"],
  summarizeActivity: EVENTS,
  summarizeTraces: RECALLS,
  summarizeUse: RECALLS,
  viewPast: CONTENTS,
};

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

type Input =
  | { bank?: unknown; bank_id?: unknown; banks?: unknown; all_banks?: unknown; counts?: unknown }
  | null
  | undefined;

function kindsShown(name: string, input: Input): ChangeKind[] {
  if (name === "listBanks" && input?.counts) return CONTENTS;
  return SHOWS[name as OperationName] ?? [...OF_BANKS, "keys", "accounts"];
}

/** A query that names no bank, or one by its name, may be about any. */
function isAbout(input: Input, bank: string): boolean {
  if (input?.all_banks) return true;
  const named = [input?.bank ?? input?.bank_id ?? input?.banks ?? []].flat();
  return named.length === 0 || named.some((one) => one === bank || !UUID.test(String(one)));
}

/** Whether a change can alter the reply of the query with this key, which is an operation's name and its input. */
export function isAffected([name, input]: readonly unknown[], { kind, bank }: Changed): boolean {
  if (kind === "everything") return true;
  return kindsShown(String(name), input as Input).includes(kind) && (!bank || isAbout(input as Input, bank));
}
