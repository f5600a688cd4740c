import { z } from "zod";
import { declare } from "./declare";
import { BankRef } from "./schemas/common";
import { IdKind } from "./schemas/short-id";

export const completeId = declare({
  name: "id.complete",
  summary: "List up to ten ids of one kind that start or end with some digits.",
  http: "GET /ids",
  permission: "memory:read",
  effect: "read",
  input: z.strictObject({
    kind: IdKind.describe("An actor is a key or an account that has changed something."),
    part: z.string().min(6).max(35).describe("A name or key that is exactly this gives only itself."),
    bank: BankRef.optional().describe("Default: all your banks."),
  }),
  output: z.object({ ids: z.array(z.string()).describe("For a memory's key, the keys.") }),
});
