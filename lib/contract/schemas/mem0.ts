import { z } from "zod";
import { Id, JsonRecord, Timestamp } from "./common";

export const ENTITY_TYPES = ["user", "agent", "app", "run"] as const;

export const Mem0Memory = z.object({
  id: Id,
  memory: z.string(),
  user_id: z.string().nullable(),
  agent_id: z.string().nullable(),
  app_id: z.string().nullable(),
  run_id: z.string().nullable(),
  metadata: JsonRecord,
  categories: z.array(z.string()),
  expiration_date: z.string().nullable(),
  created_at: Timestamp,
  updated_at: Timestamp,
});
export type Mem0Memory = z.infer<typeof Mem0Memory>;

export const Added = Mem0Memory.extend({
  event: z.enum(["ADD", "NOOP"]),
  data: z.object({ memory: z.string() }),
});
export type Added = z.infer<typeof Added>;
