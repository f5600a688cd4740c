import { expect, test } from "vitest";
import { judge, restorable } from "./judge";

const now = new Date("2026-03-01T00:00:00Z");
const step = (is_selected, before, after) => ({ is_selected, before, after, actor: { name: "someone" } });
const state = (version, more = {}) => ({ version, is_archived: false, expires_at: null, ...more });

test("an expiry that has passed comes back as an archive, which then counts as undone", () => {
  const expiring = state(1, { expires_at: "2026-02-01T00:00:00.000Z" });
  const target = restorable(expiring, now);
  expect(target).toEqual(state(1, { is_archived: true }));
  expect(judge([step(true, expiring, state(1)), step(false, state(1), target)], String, now)).toBeNull();
});

test("being hidden by a note is not an edit", () => {
  const steps = [step(true, state(1), state(2)), step(false, state(2), state(2, { is_withheld: true }))];
  expect(judge(steps, String, now)).toMatchObject({ original: state(1), conflict: null });
});
