import type { Search } from "../search/search";
import type { Candidate } from "../signals/candidate";
import { NEIGHBOUR_REACH } from "../signals/neighbours";
import type { IndexSize } from "../text-index/read-postings";
import type { BankCopy } from "./bank-copy";
import { toCandidate } from "./passage";
import { SEED_SHARE, type Source } from "./source";

export interface Copies {
  /** In the order of the search's banks. */
  banks: BankCopy[];
  size: IndexSize;
}

/** Answers from memory exactly as `database` would. */
export function fromCopies(search: Search, { banks, size }: Copies, database: Source): Source {
  const byId = new Map(search.banks.map(({ bank }, place) => [bank.id, banks[place]]));

  function withNeighbours(found: Candidate[], seeds: number): Candidate[] {
    const known = new Set(found.map(({ id }) => id));
    for (const { bankId, documentId, position } of found.slice(0, seeds)) {
      const members = byId.get(bankId)?.byDocument.get(documentId);
      if (!members || position === null) continue;
      for (let at = position - NEIGHBOUR_REACH; at <= position + NEIGHBOUR_REACH; at++) {
        const neighbour = members.get(at);
        if (!neighbour || known.has(neighbour.id)) continue;
        known.add(neighbour.id);
        found.push(toCandidate(neighbour));
      }
    }
    return found;
  }

  return {
    async postings(terms) {
      return {
        ...size,
        lists: banks.flatMap((copy, bank) => terms.flatMap((term) => copy.listsOf(term, bank))),
      };
    },
    async hits(scored, count) {
      const found: Candidate[] = [];
      for (const hit of scored.best(count, (bank, ordinal) => banks[bank]?.byOrdinal.has(ordinal) === true)) {
        const passage = banks[hit.bank]?.byOrdinal.get(hit.ordinal)?.[hit.passage];
        if (passage) found.push(toCandidate(passage, hit.elsewhere));
      }
      return withNeighbours(found, Math.ceil(count / SEED_SHARE));
    },
    async memories(wanted, seeds) {
      const passages = wanted.flatMap(
        ({ bankId, id, passage = 0 }) => byId.get(bankId)?.byId.get(id)?.[passage] ?? [],
      );
      return withNeighbours(
        passages.map((passage) => toCandidate(passage)),
        seeds,
      );
    },
    async connected(seeds) {
      const known = seeds.map(({ bankId, id }, seed) => byId.get(bankId)?.connectedTo(id, seed));
      return known.every((connections) => connections !== undefined)
        ? known.flat()
        : database.connected(seeds);
    },
  };
}
