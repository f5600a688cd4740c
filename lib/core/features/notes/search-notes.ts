import { and, eq, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/notes";
import { bankOfNamespace } from "@/lib/contract/schemas/store";
import { ownNamespaces } from "@/lib/core/features/banks/namespaces";
import { implement } from "@/lib/core/kernel/request/implement";
import { normalize } from "@/lib/core/kernel/text/normalize";
import { checkSearch } from "@/lib/core/memory/rows/check-fields";
import { requireRoom } from "@/lib/core/memory/rows/page-bytes";
import { containsText } from "@/lib/core/memory/rows/search-text";
import { banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { matchesFilters, noteSizes, OLDEST_FIRST, readNotes } from "./read-notes";

const MAX_WORDS = 100;
const TYPICAL_LENGTH = 200;

/** The searchable text without the key, which starts it and would match the word "note". */
const body = sql`substr(${memories.search_text}, length(${memories.key}) + 1)`;

/** BM25's weight for how often a word occurs. Every match holds every word, so rarity would not change the order. */
function weightOf(word: string): SQL {
  const folded = normalize(word, "NFC").toLowerCase();
  const uses = sql`((length(${body}) - length(replace(${body}, ${folded}, '')))::float / length(${folded}))`;
  return sql`${uses} / (${uses} + 0.3 + 0.9 * length(${body}) / ${TYPICAL_LENGTH}::float)`;
}

export const searchNotes = implement(
  contract.searchNotes,
  async (ctx, { namespace_kind: kind, namespace_id: id, query, limit, ...filters }) => {
    checkSearch(query, ctx.cairn.settings.limits);
    const words = [...new Set(query.split(/\s+/).filter(Boolean))];
    if (words.length === 0) return { notes: [] };
    if (words.length > MAX_WORDS) {
      throw new CairnError(
        "invalid_input",
        `query has more than ${MAX_WORDS} words, and a note must hold them all. Shorten it, or use recall.`,
      );
    }
    const condition = and(
      ownNamespaces(ctx, [kind]),
      id === undefined ? undefined : eq(banks.name, bankOfNamespace({ kind, id })),
      matchesFilters(ctx, filters),
      ...words.map((word) => containsText(body, word)),
    );
    const best = sql`${sql.join(words.map(weightOf), sql` + `)} desc`;
    const order = [best, ...OLDEST_FIRST];
    // Measuring repeats the search, so it is skipped while the notes could not be too large.
    const { valueBytes, replyBytes } = ctx.cairn.settings.limits;
    if (limit * valueBytes > replyBytes)
      await requireRoom(ctx, noteSizes(ctx, condition, order, limit).getSQL());
    return { notes: await readNotes(ctx, condition, order, limit) };
  },
);
