import { z } from "zod";

export const IdKind = z.enum([
  "bank",
  "memory_key",
  "memory",
  "proposal",
  "thread",
  "dismissed_finding",
  "actor",
  "request",
  "run",
]);
export type IdKind = z.infer<typeof IdKind>;
