import { expect, test } from "vitest";
import { lineOf, quotedTitleOf, titleOf } from "./title";

const ID = "01a2c101-8811-7c3e-9d55-3f0e6a1b2c4d";

test("a chosen key is the title, and a generated one gives way to the text", () => {
  for (const key of ["city", "plan/task-2", "2026-03-02", "deadbeef"])
    expect(titleOf({ key, value: "Oslo" })).toBe(key);
  for (const key of [ID, `note/${ID}`, "import-0f3a9c1d22b4e6f7a8091b2c-2"])
    expect(titleOf({ key, value: "We deploy with `make ship`." })).toBe("We deploy with make ship.");
  expect(titleOf({ key: ID, value: { steps: 3 }, summary: "The release" })).toBe("The release");
  expect(titleOf({ key: ID, value: " " })).toBe("Untitled memory");
});

test("a title in a sentence is short, ends at a word and splits no character", () => {
  expect(quotedTitleOf({ key: "city", value: "Oslo" })).toBe("city");
  expect(quotedTitleOf({ key: ID, excerpt: "Deploys go out on Tuesdays, after the smoke tests pass" })).toBe(
    "“Deploys go out on Tuesdays, after the smoke…”",
  );
  expect(titleOf({ key: ID, text: "😀".repeat(9) }, 3)).toBe("😀😀😀…");
});

test("a line drops Markdown's layout and keeps what only looks like it", () => {
  expect(lineOf({ value: "## Release\n\n- **Tag** it\n- Run:\n```sh\nmake ship\n```" })).toBe(
    "Release: Tag it · Run: make ship",
  );
  for (const value of ["Lint src/**/*.ts and lib/**/*.ts", "-18 degrees", "#42 is fixed", "> 10 GB"])
    expect(lineOf({ value })).toBe(value);
});
