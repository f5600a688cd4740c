import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "@/lib/package";

test("compose.yaml passes on every setting in the manual", () => {
  const rows = readFileSync(packagePath("docs", "settings.md"), "utf8").matchAll(/^\|([^|]+)\|/gm);
  const documented = [...rows].flatMap(([, cell]) => cell.match(/(?<=`)[A-Z][A-Z_]+(?=`)/g) ?? []);
  const { environment } = parse(readFileSync(packagePath("compose.yaml"), "utf8")).services.cairn;
  expect(documented.length).toBeGreaterThan(50);
  expect(documented.filter((name) => !(name in environment))).toEqual([]);
  // A default of "" would turn a model's own prefix off, and one of "local" would bring a reranker.
  expect(environment).toMatchObject({ CAIRN_EMBEDDINGS_QUERY_PREFIX: null, CAIRN_EMBEDDINGS: null });
});
