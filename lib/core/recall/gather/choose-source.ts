import { LRUCache } from "lru-cache";
import { resource } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { render } from "@/lib/db/render";
import { eligible, type Search } from "../search/search";
import type { IndexSize } from "../text-index/read-postings";
import { BankCopy } from "./bank-copy";
import { type Copies, fromCopies } from "./copies";
import { fromDatabase } from "./load-candidates";
import type { Source } from "./source";

const LARGEST = { passages: 5000, terms: 200_000, bytes: 32 * 2 ** 20 };
const KEPT = { bytes: 64 * 2 ** 20, idleMs: 60_000, scopes: 2000 };
/** One recall from the database costs about as much as copying this many terms. */
const TERMS_PER_RECALL = 4000;

/** Some banks under one set of filters, since their last change. */
interface Scope {
  stamp: string;
  recalls: number;
  /** Known once a recall has read the index. */
  size?: IndexSize;
  /** It is tried once. */
  wasCopied?: boolean;
  copies?: Copies;
}

function bytesOf({ banks }: Copies): number {
  return banks.reduce((sum, { bytes }) => sum + bytes, 0);
}

function newScopes(): LRUCache<string, Scope> {
  return new LRUCache<string, Scope>({
    max: KEPT.scopes,
    maxSize: KEPT.bytes,
    sizeCalculation: ({ copies }, name) => 2 * name.length + (copies ? bytesOf(copies) : 0),
    // Purged, so that the text of a deleted memory does not linger here.
    ttl: KEPT.idleMs,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
}

function isWorthCopying({ passages, averageLength }: IndexSize, recalls: number): boolean {
  const terms = passages * averageLength;
  return passages <= LARGEST.passages && terms <= Math.min(LARGEST.terms, recalls * TERMS_PER_RECALL);
}

/** The database, which tells the scope how large its banks are. */
function measuring(scope: Scope, database: Source): Source {
  return {
    ...database,
    async postings(terms) {
      const postings = await database.postings(terms);
      scope.size = { passages: postings.passages, averageLength: postings.averageLength };
      scope.recalls++;
      return postings;
    },
  };
}

/**
 * The database, or copies in memory once recalls of the same small, unchanged banks have cost as much as making them.
 * Each request reads a bank's stamp as it opens it, so a change made through any process ends a copy's use at once.
 */
export async function chooseSource(ctx: Context, search: Search): Promise<Source> {
  const database = fromDatabase(ctx, search);
  // A further condition may read tables that no stamp covers.
  if (search.where || search.banks.some(({ bank }) => bank.stamp === undefined)) return database;

  const scopes = resource(ctx.cairn, "recall.scopes", newScopes);
  const name = JSON.stringify(render(eligible(search, new Date(0))));
  const stamp = search.banks.map(({ bank }) => bank.stamp).join();
  const scope = scopes.get(name);
  if (scope?.stamp !== stamp || scope.copies?.banks.some(({ expiresAt }) => expiresAt <= ctx.now.getTime())) {
    const fresh = { stamp, recalls: 0 };
    scopes.set(name, fresh);
    return measuring(fresh, database);
  }
  if (scope.copies) return fromCopies(search, scope.copies, database);
  if (scope.wasCopied || !scope.size || !isWorthCopying(scope.size, scope.recalls))
    return measuring(scope, database);

  scope.wasCopied = true;
  const copies: Copies = { banks: [], size: scope.size };
  for (const searched of search.banks) {
    copies.banks.push(await BankCopy.load(ctx, search, searched));
    if (bytesOf(copies) > LARGEST.bytes) return database;
  }
  if (scopes.peek(name) === scope) scopes.set(name, { ...scope, copies });
  return fromCopies(search, copies, database);
}
