import { type Fields, type Item, withoutNulls } from "../items";
import { fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { requireObject, requireText, warnOfExtras, withExtras } from "./fields";
import type { JsonFormat } from "./json-format";

/** The knowledge graph of the MCP reference memory server: its file, or what its `read_graph` tool returns. */
export const mcpMemory: JsonFormat = {
  name: "mcp-memory",
  matches: (record) => !("value" in record) && (isRelation(record) || isEntity(record)),
  start: (reading) => ({
    read(given, line) {
      const record = requireObject(given);
      if (isEntity(record)) return [readEntity(record, line, reading)];
      if (!isRelation(record))
        throw fieldProblem("type", `must be "entity" or "relation", but is ${quote(record.type)}.`);
      for (const name of Object.keys(record)) {
        if (!RELATION_FIELDS.includes(name)) reading.warn(`A relation's ${quote(name)} was not carried.`);
      }
      const [from, to, type] = ["from", "to", "relationType"].map((field) => requireText(record, field));
      return [{ type: "link", line, fields: { from, to, type } }];
    },
  }),
};

const RELATION_FIELDS = ["type", "from", "to", "relationType"];

function isEntity(record: Fields): boolean {
  return record.type === "entity" || "entityType" in record;
}

function isRelation(record: Fields): boolean {
  return record.type === "relation" || "relationType" in record;
}

function readEntity(record: Fields, line: number, reading: Reading): Item {
  const { type: _type, name: _name, observations, ...rest } = record;
  const name = requireText(record, "name");
  if (!Array.isArray(observations) || observations.some((observation) => typeof observation !== "string")) {
    throw fieldProblem("observations", `must be a list of texts, but is ${quote(observations)}.`);
  }
  const kind =
    typeof record.entityType === "string" && record.entityType !== "" ? record.entityType : undefined;
  warnOfExtras(Object.keys(withoutNulls(rest)), reading, ["entityType"]);
  // Observations seldom repeat the name ("Speaks Spanish"), and a recalled text has to stand alone.
  const value = [kind ? `${name} (${kind})` : name, ...observations.map((text) => `- ${text}`)].join("\n");
  return {
    type: "memory",
    line,
    fields: { key: name, value, tags: kind ? [kind] : [], metadata: withExtras({}, rest) },
  };
}
