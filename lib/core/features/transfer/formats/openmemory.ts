import { withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import { readChoice, readName, readTags } from "../values/scalars";
import { readTime } from "../values/times";
import { requireObject, requireText, warnOfExtras, withExtras } from "./fields";
import type { JsonFormat } from "./json-format";

const STATES = ["active", "paused", "archived", "deleted"];

export const openMemory: JsonFormat = {
  name: "openmemory",
  matches: (record) =>
    "state" in record && "id" in record && !("value" in record) && ("content" in record || "app" in record),
  start: (reading) => ({
    read(given, line) {
      const record = requireObject(given);
      const { id, content: _content, metadata, categories, created_at, updated_at, ...rest } = record;
      const state = readChoice(record.state ?? "active");
      if (!STATES.includes(String(state)))
        throw fieldProblem("state", `${quote(state)} is not one of ${STATES.join(", ")}.`);
      if (state === "deleted") {
        reading.skip("A memory that was deleted in OpenMemory was skipped.");
        return [];
      }
      // OpenMemory's times are UTC, with or without saying so.
      const created = created_at ? readTime(created_at, "created_at", reading, "utc") : undefined;
      warnOfExtras(Object.keys(withoutNulls(rest)), reading, ["state", "app"]);
      const fields = withoutNulls({
        key: readName(id),
        value: requireText(record, "content"),
        tags: readTags(categories, "categories"),
        is_archived: state !== "active",
        memory_at: created,
        created_at: created,
        updated_at: updated_at ? readTime(updated_at, "updated_at", reading, "utc") : created,
        metadata: withExtras(metadata, rest),
      });
      return [{ type: "memory", line, fields }];
    },
  }),
};
