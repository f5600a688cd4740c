import type { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { checkFields } from "@/lib/core/memory/rows/check-fields";
import type { Item } from "../items";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";
import { LinkRecord, MemoryRecord, Owner, type StagedMemory, ThreadRecord, writableFields } from "./records";

export type CheckedMemory = Omit<StagedMemory, "memory" | "place"> & { memory: MemoryRecord };
export type Checked = CheckedMemory | { link: LinkRecord } | { thread: ThreadRecord };

/** Holds an item to the rules of any other write. */
export function checkItem(item: Item, reading: Reading, limits: Limits): Checked {
  function parse<Schema extends z.ZodType>(schema: Schema, fields: unknown): z.output<Schema> {
    const { input, warnings } = repairInput(fields, limits);
    if (warnings.length > 0) reading.warn("A NUL or half a character was replaced with U+FFFD.");
    return parseInput(schema, input);
  }

  try {
    if (item.type === "link") return { link: parse(LinkRecord, item.fields) };
    if (item.type === "thread") return { thread: parse(ThreadRecord, item.fields) };

    const memory = parse(MemoryRecord, item.fields);
    checkFields({ ...writableFields(memory), key: memory.key }, limits);
    for (const version of memory.history ?? []) checkFields(version, limits);
    if (memory.priority !== undefined && (memory.priority < 1 || memory.priority > 100)) {
      reading.warn("A priority outside 1 to 100 was set to the nearest of those.");
    }
    const hasOwner = item.user !== undefined && !reading.options.single_bank;
    const owner = hasOwner ? parse(Owner, { user_id: item.user, run_id: item.session }) : {};
    const { isOldVersion, fate } = item;
    // Its names are looked up in the bank, so they are repaired as the stored ones are.
    const section = item.section && {
      ...item.section,
      links: item.section.links.map((target) => target.replaceAll("\0", "\uFFFD").toWellFormed()),
    };
    return { memory, isOldVersion, section, fate, user: owner.user_id, session: owner.run_id };
  } catch (error) {
    throw error instanceof CairnError ? new FileProblem(error.message, item.line) : error;
  }
}
