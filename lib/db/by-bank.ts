// Lists for a statement to look up, by one index probe each. With one bank, its id is a constant, so Citus sends the
// statement to one shard. With several, each row comes from that bank's row of `bank_states`, so Citus can run the
// lookups beside it. Either way, every lookup must compare its `bank_id` with the list's own.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { listOf } from "@/lib/db/planner";

/** `column in (values)` as one parameter, however long the list. */
export function anyOf(column: SQLWrapper, values: readonly string[]): SQL {
  return values.length === 1 ? sql`${column} = ${values[0]}` : sql`${column} = any(${sql.param(values)})`;
}

function distinct(bankIds: readonly string[]): string[] {
  return [...new Set(bankIds)];
}

/** A subquery with a row `(bank_id)` for each bank. */
export function eachBank(bankIds: readonly string[]): SQL {
  return bankIds.length === 1
    ? sql`(select ${bankIds[0]}::uuid as bank_id)`
    : sql`(select bank_id from bank_states where ${anyOf(sql`bank_id`, bankIds)})`;
}

/** A subquery with a row `(bank_id, term)` for each term in each bank. */
export function eachTerm(bankIds: readonly string[], terms: readonly string[]): SQL {
  const list = listOf("text", terms);
  return bankIds.length === 1
    ? sql`(select ${bankIds[0]}::uuid as bank_id, term from unnest(${list}) term)`
    : sql`(select bank_id, unnest(${list}) as term from bank_states where ${anyOf(sql`bank_id`, bankIds)})`;
}

/** A subquery of lists that run side by side with `bankIds`. Its rows have `bank_id`, the lists' names and `place`, from 1. */
export function eachRow(bankIds: readonly string[], lists: Record<string, SQL>): SQL {
  const banks = distinct(bankIds);
  const names = sql.raw(Object.keys(lists).join(", "));
  const values = sql.join(Object.values(lists), sql`, `);
  if (banks.length === 1)
    return sql`(select ${banks[0]}::uuid as bank_id, * from unnest(${values}) with ordinality listed(${names}, place))`;
  const listed = sql`unnest(${listOf("uuid", bankIds)}, ${values}) with ordinality listed(bank_id, ${names}, place)`;
  return besideStates(listed, sql`place, ${names}`, banks);
}

/** The same for distinct rows that the statement has worked out, in a table that has `bank_id` and these columns. */
export function rowsOf(table: string, columns: string[], bankIds: readonly string[]): SQL {
  const banks = distinct(bankIds);
  const names = sql.raw(columns.join(", "));
  if (banks.length === 1) return sql`(select ${banks[0]}::uuid as bank_id, ${names} from ${sql.raw(table)})`;
  return besideStates(sql.raw(table), names, banks);
}

/** Grouping merges no rows. It makes them the bank's own, where Citus would otherwise see a list that is everywhere. */
function besideStates(rows: SQL, columns: SQL, banks: string[]): SQL {
  return sql`(
    select bank_states.bank_id, ${columns} from bank_states join ${rows} using (bank_id)
    where ${anyOf(sql`bank_states.bank_id`, banks)} group by ${columns}, bank_states.bank_id order by ${columns})`;
}

/** `eachRow` for memories, whose rows have their `id`. */
export function eachMemory(memories: readonly { bankId: string; id: string }[]): SQL {
  const ids = memories.map(({ id }) => id);
  return eachRow(
    memories.map(({ bankId }) => bankId),
    { id: listOf("uuid", ids) },
  );
}
