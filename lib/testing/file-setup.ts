import { afterAll, expect } from "vitest";
import { findUnnamed } from "./bank-naming";
import { emptyDatabase } from "./database";

afterAll(async () => {
  expect(await findUnnamed(emptyDatabase)).toEqual([]);
});
