import { z } from "zod";
import { declare } from "./declare";
import { BankRef, Id, NextCursor, PageInput, Success } from "./schemas/common";
import {
  CredentialFinding,
  CredentialPolicy,
  CredentialSource,
  DuplicatePair,
  EmptyQuery,
  FindingId,
  StaleReason,
} from "./schemas/health";
import { IfVersion, Memory, MemoryPreview } from "./schemas/memory";

const Limit = z.int().min(1).max(200).default(50);
const Days = z.int().min(0).max(36_500);
const HasMore = z.boolean().describe("There may be more: fix or dismiss these, and ask again.");
const MergeSide = z.strictObject({ id: Id, if_version: IfVersion.optional() });

export const findDuplicates = declare({
  name: "health.find_duplicates",
  summary: "Scan a bank for pairs of memories that say nearly the same.",
  http: "GET /banks/{bank}/health/duplicates",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef, limit: Limit }),
  output: z.object({ pairs: z.array(DuplicatePair), scanned: z.int(), has_more: HasMore }),
});

export const mergeDuplicates = declare({
  name: "health.merge_duplicates",
  summary: "Archive a duplicate. The memory that stays gains its tags, protection, scope, tier and priority.",
  http: "POST /banks/{bank}/health/merges",
  permission: "memory:write",
  effect: "write",
  input: z.strictObject({ bank: BankRef, keep: MergeSide, archive: MergeSide }),
  output: z.object({ kept: Memory, archived: Memory }),
});

export const listStaleMemories = declare({
  name: "health.list_stale",
  summary: "List working memories that have gone unused, or memories that were never recalled.",
  http: "GET /banks/{bank}/health/stale",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    reason: StaleReason.default("working"),
    days: Days.optional().describe(
      "Untouched for this long. Default: 7 for `working`, 30 for `never_recalled`.",
    ),
    ...PageInput,
  }),
  output: z.object({
    memories: z.array(MemoryPreview),
    total: z.int(),
    days: z.int(),
    next_cursor: NextCursor,
  }),
});

export const listEmptyQueries = declare({
  name: "health.list_empty_queries",
  summary: "List the queries that keep recalling nothing, most frequent first.",
  http: "GET /banks/{bank}/health/empty-queries",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    days: Days.default(30),
    min_count: z.int32().min(1).default(2),
    limit: Limit,
  }),
  output: z.object({ queries: z.array(EmptyQuery), has_more: HasMore }),
});

export const findCredentials = declare({
  name: "health.find_credentials",
  summary: "Scan a bank's memories, versions, proposals and threads for credentials.",
  http: "GET /banks/{bank}/health/credentials",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    bank: BankRef,
    id: Id.optional().describe("Only this memory, proposal or thread."),
    limit: Limit,
  }),
  output: z.object({ findings: z.array(CredentialFinding), has_more: HasMore }),
});

export const scrubCredentials = declare({
  name: "health.scrub_credentials",
  summary: "Remove a finding's credentials for good, from its history, the indexes and traces too.",
  http: "POST /banks/{bank}/health/credentials/{id}/scrub",
  permission: "memory:review",
  effect: "destroy",
  input: z.strictObject({ bank: BankRef, id: Id, source: CredentialSource.default("memory") }),
  output: z.object({ scrubbed: z.int().describe("How many different credentials were removed.") }),
});

export const getCredentialPolicy = declare({
  name: "health.get_credential_policy",
  summary: "Read what a bank does with a write that holds a credential.",
  http: "GET /banks/{bank}/health/credential-policy",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({ bank: BankRef }),
  output: z.object({ policy: CredentialPolicy }),
});

export const setCredentialPolicy = declare({
  name: "health.set_credential_policy",
  summary: "Choose what a bank does with a write that holds a credential.",
  http: "PUT /banks/{bank}/health/credential-policy",
  permission: "bank:manage",
  effect: "write",
  access: "owner",
  input: z.strictObject({ bank: BankRef, policy: CredentialPolicy }),
  output: z.object({ policy: CredentialPolicy }),
});

export const dismissFinding = declare({
  name: "health.dismiss_finding",
  summary: "Hide a pair of duplicates, an empty query, a credential finding, likely junk or a stuck task.",
  http: "PUT /banks/{bank}/health/dismissals/{finding_id}",
  permission: "memory:review",
  effect: "write",
  input: z.strictObject({ bank: BankRef, finding_id: FindingId }),
  output: Success,
});

export const restoreFinding = declare({
  name: "health.restore_finding",
  summary: "Show a dismissed finding again.",
  http: "DELETE /banks/{bank}/health/dismissals/{finding_id}",
  permission: "memory:review",
  effect: "write",
  input: z.strictObject({ bank: BankRef, finding_id: FindingId }),
  output: Success,
});
