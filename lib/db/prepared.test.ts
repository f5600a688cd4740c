import { expect, onTestFinished, test } from "vitest";
import { createPool, inTransaction } from "./pool";
import { PreparedStatements } from "./prepared";

const url = process.env.TEST_DATABASE_URL;
const divide = (by: number) => ({ text: "select 6 / $1::int as n", values: [by] });

test.runIf(url).each([
  ["a direct connection", true, 1],
  ["a connection that announces another process, as a pooler does", false, 0],
])("statements kept on %s", async (_, isDirect, kept) => {
  const pool = createPool({ connectionString: url, max: 1 });
  onTestFinished(() => pool.end());
  if (!isDirect) pool.on("connect", (client) => Object.assign(client, { processID: -1 }));
  const statements = new PreparedStatements();

  await expect(statements.runAlone(pool, divide(0))).rejects.toMatchObject({ code: "22012" });
  // First prepared in a transaction that fails, and then used outside one.
  await expect(inTransaction(pool, (client) => statements.run(client, divide(0)))).rejects.toMatchObject({
    code: "22012",
  });
  for (const by of [2, 3]) expect(await statements.runAlone(pool, divide(by))).toEqual([{ n: 6 / by }]);
  expect((await pool.query("select from pg_prepared_statements")).rowCount).toBe(kept);
});
