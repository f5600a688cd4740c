// Citus sends a statement to one shard only if Postgres's planner finds a constant bank for every table in it. So on
// Postgres, each statement that an operation or a job runs in a test is explained, and its scans are checked for one.
import { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";
import { COPIED_TABLES } from "@/lib/db/citus";

/** What looks across banks on purpose: the views of an account or the instance, and those of a user with their sessions. */
const ACROSS_BANKS = [
  /^(activity\.|queue\.(list|count)|proposal\.(list|count)|trace\.|id\.complete)/,
  /^(instance|model)\.status$/,
  /^(fact\.(list_all|delete_expired)|note\.(find|search)|thread\.list_all|key\.rollback)$/,
  /^(user\.(list|get)|session\.(list|put|get)|retention\.(preview|run|list_runs|find_|rules)|mem0\.(event|get|history|update|delete$))/,
];

/** Any operation may ask which banks there are or which have work, and a bank's delete erases its queries everywhere. */
function looksForBanks(text: string, tables: string[]): boolean {
  const isSharedQuery = /^\s*update traces .* where cardinality\(bank_ids\) > 1/s.test(text);
  return (
    (tables.join() === "bank_states" && /^select (?!.* for (no key )?update)/s.test(text)) ||
    /^select distinct bank_id from/.test(text) ||
    isSharedQuery
  );
}

interface Statement {
  work: string;
  text: string;
  values?: unknown[];
}

interface Plan {
  "Node Type": string;
  "Relation Name"?: string;
  "Index Name"?: string;
  Plans?: Plan[];
  [detail: string]: unknown;
}

const ONE_BANK = /\bbank_id = '[0-9a-f-]{36}'::uuid/;
const LISTED_BANKS = /\bbank_id = ANY \('\{/;

const running = new AsyncLocalStorage<string>();
const seen = new Set<string>();
const unchecked: Statement[] = [];

/** Marks the statements of `action` as the product's own, unlike those that a test sends. */
export function asWork<T>(name: string, action: () => T): T {
  return process.env.TEST_DATABASE_URL ? running.run(name, action) : action();
}

function note(query: string | pg.QueryConfig, values?: unknown[]): void {
  const work = running.getStore();
  const text = typeof query === "string" ? query : query.text;
  // From an empty list the planner can prove anything, and so drop the test of the bank.
  if (values?.some?.((value) => Array.isArray(value) && value.length === 0)) return;
  if (!work || seen.has(text) || ACROSS_BANKS.some((names) => names.test(work))) return;
  seen.add(text);
  if (/^\s*\(?(select|with|insert|update|delete)\b/i.test(text)) unchecked.push({ work, text, values });
}

export function watchStatements(pool: pg.Pool): void {
  const watched = new WeakSet<object>();
  function watch(source: pg.Pool | pg.PoolClient): void {
    if (watched.has(source)) return;
    watched.add(source);
    source.query = ((...args: [string | pg.QueryConfig, unknown[]?]) => {
      // A callback means that the pool is passing on a statement, perhaps in another's turn.
      if (typeof args.at(-1) !== "function") note(args[0], args[1]);
      return Object.getPrototypeOf(source).query.apply(source, args);
    }) as never;
  }
  watch(pool);
  pool.on("acquire", watch);
}

function scansIn(plan: Plan): Plan[] {
  const isScan = plan["Node Type"].endsWith("Scan") && plan["Relation Name"] !== undefined;
  return [...(isScan ? [plan] : []), ...(plan.Plans ?? []).flatMap(scansIn)];
}

function conditionsOf(scan: Plan): string {
  return [scan["Index Cond"], scan["Recheck Cond"], scan.Filter].join(" ");
}

/** The tables of banks that a statement reads without naming one bank, or listing several. */
export async function unnamedTables(pool: pg.Pool, text: string, values?: unknown[]): Promise<string[]> {
  const { rows } = await pool.query(
    "select table_name from information_schema.columns where table_schema = current_schema() and column_name = 'bank_id'",
  );
  const ofBanks = rows.map((row) => row.table_name).filter((table) => !COPIED_TABLES.includes(table));
  const explained = await pool.query(`explain (format json) ${text}`, values);
  const scans = scansIn(explained.rows[0]["QUERY PLAN"][0].Plan).filter((scan) =>
    ofBanks.includes(scan["Relation Name"]),
  );
  // Where banks are listed, the other tables may follow them by a join.
  const isListed = scans.some((scan) => LISTED_BANKS.test(conditionsOf(scan)));
  const isJoined = (scan: Plan) =>
    /\bbank_id = /.test(conditionsOf(scan)) ||
    JSON.stringify(explained.rows).includes(`${scan.Alias}.bank_id`);
  const unnamed = scans.filter((scan) => !ONE_BANK.test(conditionsOf(scan)) && !(isListed && isJoined(scan)));
  return [...new Set(unnamed.map((scan) => scan["Relation Name"] as string))];
}

/** Explains the statements noted since the last call, and describes those that name no bank. */
export async function findUnnamed(open: () => Promise<pg.Pool>): Promise<string[]> {
  const problems: string[] = [];
  for (const { work, text, values } of unchecked.splice(0)) {
    const tables = await unnamedTables(await open(), text, values).catch((error) => {
      // A value that Postgres refuses is some test's bad input, so the next use of the statement is checked.
      if (!String(error.code).startsWith("22")) throw error;
      seen.delete(text);
      return [];
    });
    if (tables.length > 0 && !looksForBanks(text, tables))
      problems.push(`${work} names no bank for ${tables.join(", ")} in: ${text.replace(/\s+/g, " ")}`);
  }
  return problems;
}
