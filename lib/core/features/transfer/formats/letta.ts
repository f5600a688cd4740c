import { isPlainObject } from "@/lib/contract/json";
import { type Fields, withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import { readBoolean, readTags } from "../values/scalars";
import { requireObject, requireText, warnOfExtras, withExtras } from "./fields";
import type { JsonFormat } from "./json-format";

const BLOCK_FIELDS = ["limit", "read_only", "is_template"];

function isBlock(record: Fields): boolean {
  const isMarked = BLOCK_FIELDS.some((field) => field in record) || String(record.id).startsWith("block-");
  return "label" in record && !("key" in record) && isMarked;
}

/** An agent file with blocks is read a block at a time, so only one with none arrives whole. */
function hasNoBlocks(record: Fields): boolean {
  return "agents" in record && Array.isArray(record.blocks) && record.blocks.length === 0;
}

/** Letta's memory blocks: one, a list, or those of an agent file. */
export const letta: JsonFormat = {
  name: "letta",
  matches: (record) => hasNoBlocks(record) || isBlock(record),
  start(reading) {
    const uses = new Map<string, number>();
    return {
      read(given, line) {
        const record = requireObject(given);
        if (hasNoBlocks(record)) {
          reading.skip("The agent has no memory blocks.");
          return [];
        }
        const { label: _label, value, description, read_only, metadata, tags, ...rest } = record;
        const label = requireText(record, "label");
        if (typeof value !== "string") throw fieldProblem("value", `must be text, but is ${quote(value)}.`);
        const use = (uses.get(label) ?? 0) + 1;
        uses.set(label, use);
        if (use > 1)
          reading.warn(`Several blocks are labelled ${quote(label)}, so the later keys end in a number.`);
        warnOfExtras(Object.keys(withoutNulls(rest)), reading, ["id", ...BLOCK_FIELDS]);
        const fields = withoutNulls({
          key: use > 1 ? `${label} (${use})` : label,
          value,
          description,
          tags: readTags(tags, "tags"),
          is_locked: readBoolean(read_only ?? false, "read_only"),
          metadata: withExtras(metadata, rest),
        });
        return [{ type: "memory", line, fields }];
      },
      readOther(member, value) {
        if (isPlainObject(value))
          reading.warn(`Only memory blocks are carried from an agent file, not its ${quote(member)}.`);
      },
    };
  },
};
