import { expect, test } from "vitest";
import { pickKeySentences } from "./key-sentences";

const summaryOf = (content: string) => pickKeySentences([{ role: "user", content }]).split("\n");

test("a line as long as a value may be is summarized in whole sentences", () => {
  const chatter = "All is well. ";
  // The sentence that matters lies across the 2,000th character.
  const line = `${chatter.repeat(153)}I am allergic to shellfish. ${chatter.repeat(80_000)}`;
  expect(summaryOf(line)).toEqual(["user: All is well.", "user: I am allergic to shellfish."]);
});

test("a very long sentence is cut once, and the next is still found", () => {
  const line = `Start ${"on ".repeat(3_000)}to the finish. I prefer trains.`;
  expect(summaryOf(line)).toEqual([`user: ${line.slice(0, 400)}…`, "user: I prefer trains."]);
});
