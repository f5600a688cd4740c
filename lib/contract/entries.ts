import { z } from "zod";
import { declare } from "./declare";
import { BankRef, JsonValue, NextCursor, PageInput } from "./schemas/common";
import { Key, MemoryFields } from "./schemas/memory";
import { Entry, Provenance } from "./schemas/store";

const reads = { permission: "memory:read", effect: "read" } as const;
const writes = { permission: "memory:write", effect: "write" } as const;
const deletes = { permission: "memory:write", effect: "destroy" } as const;

const InBank = z.strictObject({ bank: BankRef });
const Deleted = z.object({ deleted: z.int() });
const Entries = z.object({ facts: z.array(Entry), next_cursor: NextCursor });

export const setFact = declare({
  ...writes,
  name: "fact.set",
  summary:
    "Set an entry: a keyed value with an optional TTL. It restarts the TTL, or clears it if none is given.",
  http: "PUT /banks/{bank}/facts/{key}",
  createsBank: true,
  proposable: true,
  input: InBank.extend({
    key: Key,
    value: JsonValue,
    ttl_ms: MemoryFields.shape.ttl_ms,
    provenance: Provenance.optional(),
  }),
  output: Entry,
});

export const getFact = declare({
  ...reads,
  name: "fact.get",
  summary: "Read an entry that has not expired.",
  http: "GET /banks/{bank}/facts/{key}",
  input: InBank.extend({ key: Key }),
  output: Entry,
});

export const listFacts = declare({
  ...reads,
  name: "fact.list",
  summary: "List a bank's entries, by key.",
  http: "GET /banks/{bank}/facts",
  input: InBank.extend(PageInput),
  output: Entries,
});

export const listAllFacts = declare({
  ...reads,
  name: "fact.list_all",
  summary: "List the entries of all your namespaces, by namespace and then key.",
  http: "GET /store/facts",
  input: z.strictObject(PageInput),
  output: Entries,
});

export const deleteFact = declare({
  ...deletes,
  name: "fact.delete",
  summary: "Delete an entry and its history, if there is one.",
  http: "DELETE /banks/{bank}/facts/{key}",
  proposable: true,
  input: InBank.extend({ key: Key }),
  output: Deleted,
});

export const deleteExpiredFacts = declare({
  ...deletes,
  name: "fact.delete_expired",
  summary: "Remove the expired entries of your banks now. They are already invisible.",
  http: "DELETE /store/expired-facts",
  input: z.strictObject({}),
  output: Deleted.extend({ more: z.boolean().describe("Call again for the rest.") }),
});
