import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import { expect, test } from "vitest";
import { render } from "./render";
import { memories } from "./schema/memories";

test.each([
  ["text and numbers", sql`select ${"'; $1 --"}, ${5}, ${true}, ${null}${undefined}`],
  ["lists", sql`select ${1} in ${[1, 2]}, ${sql.param(["a", "b"])}::text[], ${"after"}`],
  ["names", sql`select ${memories.key}, ${sql.identifier("Odd")}, ${sql.raw("now()")} from ${memories}`],
  [
    "conditions with their columns' encodings",
    sql`${and(eq(memories.memory_at, new Date(0)), eq(memories.value, "42"), inArray(memories.key, ["a"]), isNull(memories.summary))}`,
  ],
])("%s are rendered as Drizzle renders them", (_, query) => {
  const { sql: text, params: values } = new PgDialect().sqlToQuery(query);
  expect(render(query)).toEqual({ text, values });
});
