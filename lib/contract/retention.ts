import { z } from "zod";
import { declare } from "./declare";
import { BankRef, NextCursor, PageInput, Success } from "./schemas/common";
import { Processor, RetentionPreview, RetentionRules, RetentionSettings, Sweep } from "./schemas/retention";

const reads = { permission: "memory:read", effect: "read" } as const;
const manages = { permission: "bank:manage", access: "owner" } as const;
const InBank = z.strictObject({ bank: BankRef });

export const getRetention = declare({
  ...reads,
  name: "retention.get",
  summary: "Read the retention rules in force for a bank.",
  http: "GET /banks/{bank}/retention",
  input: InBank,
  output: RetentionSettings,
});

export const setRetention = declare({
  ...manages,
  name: "retention.set",
  summary: "Give a bank rules of its own, or with null return it to the account's default.",
  http: "PUT /banks/{bank}/retention",
  effect: "write",
  input: InBank.extend({ rules: RetentionRules.nullable() }),
  output: RetentionSettings,
});

export const previewRetention = declare({
  ...manages,
  name: "retention.preview",
  summary: "List what rules would touch in a bank now, without saving them. Null previews the default.",
  http: "POST /banks/{bank}/retention/preview",
  effect: "read",
  input: InBank.extend({ rules: RetentionRules.nullable() }),
  output: RetentionPreview,
});

export const getDefaultRetention = declare({
  ...reads,
  name: "retention.get_default",
  summary: "Read the rules for your banks that have none of their own.",
  http: "GET /retention",
  input: z.strictObject({}),
  output: RetentionSettings,
});

export const setDefaultRetention = declare({
  name: "retention.set_default",
  summary: "Set the rules for your banks that have none of their own.",
  http: "PUT /retention",
  permission: "bank:manage",
  effect: "write",
  input: z.strictObject({ rules: RetentionRules }),
  output: RetentionSettings,
});

export const previewDefaultRetention = declare({
  name: "retention.preview_default",
  summary: "List what default rules would touch now, without saving them.",
  http: "POST /retention/preview",
  permission: "bank:manage",
  effect: "read",
  input: z.strictObject({ rules: RetentionRules }),
  output: RetentionPreview,
});

export const runRetention = declare({
  ...manages,
  name: "retention.run",
  summary: "Queue a bank's rules, or one processor, to run now.",
  http: "POST /banks/{bank}/retention/runs",
  effect: "destroy",
  input: InBank.extend({
    processor: Processor.default("rules"),
    max_tokens: z
      .int32()
      .min(0)
      .optional()
      .describe("For `token_limit`. Default: the bank's `thread_max_tokens`."),
  }),
  output: Success,
});

export const listRetentionRuns = declare({
  ...reads,
  name: "retention.list_runs",
  summary: "List what retention did in a bank, newest first.",
  http: "GET /banks/{bank}/retention/runs",
  input: InBank.extend(PageInput),
  output: z.object({ runs: z.array(Sweep), next_cursor: NextCursor }),
});
