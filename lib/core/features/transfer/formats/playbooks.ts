import { withoutNulls } from "../items";
import { readFields, requireObject, requireText } from "./fields";
import type { JsonFormat } from "./json-format";

/** AgentPlaybooks entries. One with a `history_id` is an old version of the entry with its key. */
export const agentPlaybooks: JsonFormat = {
  name: "agentplaybooks",
  matches: (record) => "value" in record && ("playbook_id" in record || "history_id" in record),
  start: (reading) => ({
    read(record, line) {
      const {
        id,
        memory_id,
        history_id,
        playbook_id: _playbook,
        version: _version,
        ...entry
      } = requireObject(record);
      requireText(entry, "key");
      const fields = readFields(entry, reading);
      const origin = withoutNulls({ id: memory_id ?? id, written_at: fields.updated_at });
      return [{ type: "memory", line, fields: { ...fields, ...origin }, isOldVersion: Boolean(history_id) }];
    },
  }),
};
