import { expect, test } from "vitest";
import { combine, conflictsIn } from "./combine";
import { formOf } from "./form";

const base = formOf({ value: "Oslo", tags: ["home", "old", "stale"], priority: 50 });
const mine = formOf({ value: "Lima", tags: ["home", "old", "mine"], priority: 70 });
const pick = ({ value, tags, priority }) => ({ value, tags, priority });
const draft = { version: 1, base: pick(base), edits: pick(mine) };

test("changes to other fields, and to other tags, combine with the edits", () => {
  const theirs = { ...base, summary: "Her city", tags: ["home", "stale", "theirs"] };
  expect(conflictsIn(theirs, draft)).toEqual([]);
  expect(combine(theirs, draft)).toEqual({ ...mine, summary: "Her city", tags: ["home", "mine", "theirs"] });
});

test("a field conflicts only when both sides gave it different values", () => {
  expect(conflictsIn({ ...base, value: mine.value, priority: "10" }, draft)).toEqual(["priority"]);
  expect(conflictsIn(formOf({ value: "Bergen" }), draft)).toEqual(["value"]);
});
