import { expect, test } from "vitest";
import { convertValue, fieldsToSave, formOf } from "./form";
import { findJsonProblem } from "./json-problem";

const stored = formOf({ value: { city: "Oslo" }, summary: "Home", memory_at: "2026-03-01T09:30:15.123Z" });

test("only edited fields are saved, and an emptied one becomes null", () => {
  expect(fieldsToSave(stored, stored)).toEqual({});
  expect(fieldsToSave({ ...stored, summary: "", priority: "70" }, stored)).toEqual({
    summary: null,
    priority: 70,
  });
});

test("text stays text even when it looks like JSON, and the empty text is a value", () => {
  const saved = (format: "text" | "json", text: string) =>
    fieldsToSave({ ...stored, value: { format, text } }, stored).value;
  expect([saved("text", "42"), saved("json", "42"), saved("json", "null"), saved("text", "")]).toEqual([
    "42",
    42,
    null,
    "",
  ]);
});

test.each([
  [{ value: { format: "json" as const, text: "{" } }, /^Value cannot be saved as JSON. Line 1, column 2/],
  [{ value: { format: "json" as const, text: "12345678901234567890" } }, /cannot be kept exactly/],
  [{ value: { format: "json" as const, text: '{"a": 1, "a": 2}' } }, /appears twice/],
  [{ metadata: "[]" }, /^Metadata must be a JSON object/],
  [{ priority: "" }, /^Priority must be/],
  [{ expires_at: "2020-01-01T00:00" }, /^Expires must be in the future/],
])("%j is refused with a reason", (edits, reason) => {
  expect(() => fieldsToSave({ ...stored, ...edits }, stored)).toThrow(reason);
});

test("switching the format and back gives the same text", () => {
  for (const text of ['She said "hi"\n', '{"a": 1}', "{half", "42", "", '"quoted"']) {
    expect(convertValue(convertValue({ format: "text", text }))).toEqual({ format: "text", text });
  }
});

test("a JSON problem names its line and column", () => {
  expect(findJsonProblem('{\n  "a": 1\n  "b": 2\n}')).toMatchObject({
    line: 3,
    column: 3,
    message: "comma expected",
  });
  expect(findJsonProblem("[1, 9007199254740993]")).toMatchObject({ line: 1, column: 5 });
  expect(findJsonProblem("[1,]")).toBeDefined();
  expect(findJsonProblem('{"a": {"a": -1.50e3}, "b": [{"a": 1}, {"a": 2}]}')).toBeUndefined();
});
