import type { Client, OutputOf } from "@/lib/contract";
import type { Json } from "@/lib/contract/json";
import type { Entry } from "@/lib/contract/schemas/store";
import type { FactStore, StoredFact } from "./types";
import { bankOf, collectPages, fromProvenance, toProvenance, unlessMissing } from "./wire";

function toStoredFact(fact: Entry): StoredFact {
  return {
    namespace: fact.namespace ?? fact.bank_id,
    key: fact.key,
    valueJson: JSON.stringify(fact.value),
    createdAtMs: Date.parse(fact.created_at),
    updatedAtMs: Date.parse(fact.updated_at),
    ttlMs: fact.ttl_ms,
    ...fromProvenance(fact.provenance),
  };
}

export function factStore(client: Client): FactStore {
  const factsOf = (page: OutputOf<"listFacts">): StoredFact[] => page.facts.map(toStoredFact);
  return {
    async setFact(ns, key, value, ttlMs, provenance) {
      await client.setFact({
        bank: bankOf(ns),
        key,
        value: value as Json,
        ttl_ms: ttlMs,
        provenance: toProvenance(provenance),
      });
    },
    async getFact(ns, key) {
      const fact = await unlessMissing(client.getFact({ bank: bankOf(ns), key }));
      return fact && toStoredFact(fact);
    },
    listFacts: (ns) => collectPages((page) => client.listFacts({ bank: bankOf(ns), ...page }), factsOf),
    listAllFacts: () => collectPages((page) => client.listAllFacts(page), factsOf),
    async deleteFact(ns, key) {
      await unlessMissing(client.deleteFact({ bank: bankOf(ns), key }));
    },
    async deleteExpiredFacts() {
      let total = 0;
      for (;;) {
        const { deleted, more } = await client.deleteExpiredFacts();
        total += deleted;
        if (!more) return total;
      }
    },
  };
}
