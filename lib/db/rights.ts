// A managed Postgres gives its users few rights, and often keeps extensions in a schema of their own.
import type pg from "pg";

interface Standing {
  role: string;
  database: string;
  schema: string;
  may_create_tables: boolean;
  may_create_queue: boolean;
}

/** Says in one line what to grant, where Postgres would fail later with its bare error. */
export async function requireRights(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<Standing>(`
    select quote_ident(current_user) as role, quote_ident(current_database()) as database,
      quote_ident(coalesce(current_schema(), 'public')) as schema,
      coalesce(has_schema_privilege(current_schema(), 'create'), false) as may_create_tables,
      has_database_privilege(current_database(), 'create')
        or exists (select from pg_tables where schemaname = 'pgboss' and tablename = 'version') as may_create_queue`);
  const { role, database, schema, may_create_tables, may_create_queue } = rows[0] as Standing;
  const grants = [
    ...(may_create_tables ? [] : [`GRANT USAGE, CREATE ON SCHEMA ${schema} TO ${role};`]),
    ...(may_create_queue ? [] : [`GRANT CREATE ON DATABASE ${database} TO ${role};`]),
  ];
  if (grants.length === 0) return;
  throw new Error(
    `Cairn may not create its tables and its job queue's schema. Have the database's owner run: ${grants.join(" ")}`,
  );
}

interface Hidden {
  schema: string;
  role: string;
  database: string;
  path: string;
  may_use: boolean;
}

/** Where an extension is, if it is installed and its names cannot be reached without their schema. */
async function findHidden(
  client: Pick<pg.ClientBase, "query">,
  extension: string,
): Promise<Hidden | undefined> {
  const { rows } = await client.query<Hidden>(
    `select quote_ident(nspname) as schema, quote_ident(current_user) as role, quote_ident(current_database()) as database,
      current_setting('search_path') as path, has_schema_privilege(home.oid, 'usage') as may_use
    from pg_extension join pg_namespace home on home.oid = extnamespace
    where extname = $1 and nspname <> all(current_schemas(true))`,
    [extension],
  );
  return rows[0];
}

function grantUsage({ schema, role }: Hidden): string {
  return `GRANT USAGE ON SCHEMA ${schema} TO ${role};`;
}

/** Puts an extension on the search path until the transaction ends. That is enough for one that only indexes name. */
export async function reachExtension(client: pg.ClientBase, extension: string): Promise<void> {
  const hidden = await findHidden(client, extension);
  if (!hidden) return;
  if (!hidden.may_use)
    throw new Error(
      `Cairn may not use the extension ${extension}. Have the database's owner run: ${grantUsage(hidden)}`,
    );
  await client.query("select set_config('search_path', $1, true)", [`${hidden.path}, ${hidden.schema}`]);
}

/** The statements that would put an extension within reach of every query, or undefined if it is. */
export async function statementsToReach(
  client: Pick<pg.ClientBase, "query">,
  extension: string,
): Promise<string | undefined> {
  const hidden = await findHidden(client, extension);
  if (!hidden) return undefined;
  const { role, database, path, schema, may_use } = hidden;
  const alter = `ALTER ROLE ${role} IN DATABASE ${database} SET search_path = ${path}, ${schema};`;
  return may_use ? alter : `${grantUsage(hidden)} ${alter}`;
}
