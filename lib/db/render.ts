import { type Column, Param, SQL, StringChunk, sql } from "drizzle-orm";
import { CasingCache } from "drizzle-orm/casing";
import { PgDialect } from "drizzle-orm/pg-core";

export interface Statement {
  text: string;
  values: unknown[];
}

const { escapeName, escapeParam, escapeString } = new PgDialect();
const POSTGRES = { escapeName, escapeParam, escapeString, casing: new CasingCache() };

function textOf(query: SQL, values: unknown[]): string {
  let text = "";
  for (const chunk of query.queryChunks) {
    if (chunk instanceof StringChunk) text += chunk.value.join("");
    else if (chunk instanceof SQL) text += textOf(chunk, values);
    else if (chunk instanceof Param)
      text += `$${values.push(chunk.value === null ? null : chunk.encoder.mapToDriverValue(chunk.value))}`;
    else if (typeof chunk === "string" || typeof chunk === "number") text += `$${values.push(chunk)}`;
    else {
      const part = sql`${chunk}`.toQuery({ ...POSTGRES, paramStartIndex: { value: values.length } });
      values.push(...part.params);
      text += part.sql;
    }
  }
  return text;
}

/** What Drizzle makes of a statement, with a short cut for text and parameters, which are nearly all of one. */
export function render(query: SQL): Statement {
  const values: unknown[] = [];
  return { text: textOf(query, values), values };
}

/** The columns' names as one piece of text, for a statement that would otherwise list them anew each time. */
export function columnList(columns: Record<string, Column>): SQL {
  return sql.raw(render(sql.join(Object.values(columns), sql`, `)).text);
}
