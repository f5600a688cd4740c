import { z } from "zod";
import { ResolvedRecording } from "../recording";
import { JsonValue, Timestamp } from "./common";
import { MemoryType, Status, Tier } from "./memory";

const valueOrSummary = { value: JsonValue.optional(), summary: z.string().optional() };

export const ContextItem = z.object({
  key: z.string(),
  memory_at: Timestamp,
  tags: z.array(z.string()),
  priority: z.int(),
  ...valueOrSummary,
  is_primer: z.literal(true).optional().describe("A primer always has its value."),
  parent_key: z.string().optional(),
  episode: JsonValue.optional(),
  recording: z.array(ResolvedRecording).optional(),
});
export type ContextItem = z.infer<typeof ContextItem>;

const TreeFields = z.object({
  key: z.string(),
  memory_at: Timestamp,
  tier: Tier,
  priority: z.int(),
  memory_type: MemoryType,
  status: Status.nullable(),
  ...valueOrSummary,
});
export type TreeNode = z.infer<typeof TreeFields> & { children?: TreeNode[] };

// Described without recursion, because many MCP clients cannot follow a `$ref`.
export const TreeNode = TreeFields.extend({
  children: z.array(z.unknown()).optional().describe("Nodes of this same shape."),
}) as z.ZodType<TreeNode>;
