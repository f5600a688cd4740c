import { type Column, type SQL, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type pg from "pg";
import { gatherWrites } from "@/lib/db/together";

export interface Statement {
  text: string;
  values: unknown[];
}

const dialect = new PgDialect();

/** A query as the driver takes it. */
export function render(query: SQL): Statement {
  const { sql: text, params: values } = dialect.sqlToQuery(query);
  return { text, values };
}

/** The columns' names as one piece of text, for a statement that would otherwise list them anew each time. */
export function columnList(columns: Record<string, Column>): SQL {
  return sql.raw(render(sql.join(Object.values(columns), sql`, `)).text);
}

/** Filters vary the text of a statement, and each one kept costs memory in every connection. */
const MAX_STATEMENTS = 100;
/** A plan made for a small table is slow on a large one, and Postgres notices growth only when it next analyzes. */
const REPLAN_MS = 5000;
/** With parameters of more characters than this, a fresh plan costs little and a stale one could cost a lot. */
const BULK_SIZE = 16_000;

interface Connection {
  isDirect: boolean;
  plannedAt: number;
}

function sizeOf(value: unknown): number {
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + sizeOf(item), 0);
  return typeof value === "string" ? value.length : 1;
}

/** A pooler such as PgBouncer announces a process id of its own, and may run each statement in another session. */
async function isDirect(client: pg.PoolClient): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>("select pg_backend_pid() as pid");
  return "processID" in client && client.processID === rows[0]?.pid;
}

/** Runs statements that Postgres then parses and plans once for each connection. Behind a pooler they run as usual. */
export class PreparedStatements {
  private readonly names = new Map<string, string>();
  private readonly connections = new WeakMap<pg.PoolClient, Connection>();

  async run<Row extends pg.QueryResultRow>(
    client: pg.PoolClient,
    { text, values }: Statement,
  ): Promise<Row[]> {
    const connection = this.connections.get(client) ?? (await this.meet(client));
    if (!connection.isDirect || sizeOf(values) > BULK_SIZE)
      return (await client.query<Row>(text, values)).rows;
    if (Date.now() - connection.plannedAt > REPLAN_MS) {
      connection.plannedAt = Date.now();
      await client.query("discard plans");
    }
    gatherWrites(client);
    return (await client.query<Row>({ text, name: this.nameOf(text) }, values)).rows;
  }

  /** For a statement outside any transaction. */
  async runAlone<Row extends pg.QueryResultRow>(pool: pg.Pool, statement: Statement): Promise<Row[]> {
    const client = await pool.connect();
    try {
      const rows = await this.run<Row>(client, statement);
      client.release();
      return rows;
    } catch (error) {
      // As the pool's own `query` does: a connection that failed is not used again.
      client.release(true);
      throw error;
    }
  }

  private async meet(client: pg.PoolClient): Promise<Connection> {
    const connection = { isDirect: await isDirect(client), plannedAt: Date.now() };
    this.connections.set(client, connection);
    return connection;
  }

  private nameOf(text: string): string | undefined {
    const known = this.names.get(text);
    if (known || this.names.size === MAX_STATEMENTS) return known;
    const name = `cairn_${this.names.size}`;
    this.names.set(text, name);
    return name;
  }
}
