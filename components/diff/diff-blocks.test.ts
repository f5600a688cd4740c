import fc from "fast-check";
import { expect, test } from "vitest";
import { comparableTexts, type DiffBlock, diffBlocks } from "./diff-blocks";

const textWithout = (blocks: DiffBlock[], kind: string) =>
  blocks.flatMap((block) => (block.kind === kind ? [] : block.spans.map((span) => span.text))).join("");
const marked = (blocks: DiffBlock[]) =>
  blocks.flatMap(({ kind, spans }) => spans.filter((span) => span.changed).map((span) => [kind, span.text]));

test("only the words that changed are marked, and neighbours read as one phrase", () => {
  const blocks = diffBlocks("first\nlives in Oslo, Norway\nlast", "first\nlives in San José, Norway\nlast");
  expect(blocks.map((block) => block.kind)).toEqual(["same", "removed", "added", "same"]);
  expect(marked(blocks)).toEqual([
    ["removed", "Oslo"],
    ["added", "San José"],
  ]);
});

test("both texts can be read back from the diff", () => {
  const text = fc
    .array(fc.constantFrom("a", "bc", " ", "\n", "\r\n", "周", "😀", ","))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const blocks = diffBlocks(before, after);
      expect([textWithout(blocks, "added"), textWithout(blocks, "removed")]).toEqual([before, after]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("texts with nothing in common show as replaced whole", () => {
  const lines = (prefix: string) => Array.from({ length: 5_000 }, (_, line) => `${prefix}${line}`).join("\n");
  expect(diffBlocks(lines("a"), lines("b")).map((block) => block.kind)).toEqual(["removed", "added"]);
});

test("key order is no difference, but a value's type is", () => {
  const [before, after] = comparableTexts({ b: 1, a: { d: 1, c: 2 } }, { a: { c: 2, d: 1 }, b: 1 });
  expect(before).toBe(after);
  expect(comparableTexts("1", 1)).toEqual(['"1"', "1"]);
  expect(comparableTexts(undefined, null)).toEqual(["", "null"]);
  expect(comparableTexts(JSON.parse('{"__proto__":1}'), {})[0]).toContain("__proto__");
});
