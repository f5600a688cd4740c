import { expect, test } from "vitest";
import { whyJunk } from "./why-junk";

test("remarks, placeholders and reports of progress are junk", () => {
  const junk = [
    ...[
      "ok",
      "OK!",
      "👍",
      "...",
      "",
      "N/A",
      "[object Object]",
      "test",
      "Thanks, that's great.",
      "Got it.",
      "Sounds good",
    ],
    ...[
      "Tests passed.",
      "All 42 tests pass in 3.2s",
      "Done. Everything works.",
      "Fixed the bug.",
      "Running the tests…",
    ],
    ...[
      "Let me look at the config loader.",
      "No changes needed",
      "The user said thanks",
      "Exit code 0, success",
      "Danke",
    ],
  ];
  expect(junk.filter((text) => !whyJunk(text))).toEqual([]);
});

test("a short text that names or asks for something is not", () => {
  const useful = [
    ...[
      "Use pnpm.",
      "Is vegetarian",
      "Port 5432",
      "Oslo",
      "42",
      "東京に住んでいる",
      "Tests pass only with Docker running.",
    ],
    ...[
      "Never commit",
      "Run the tests",
      "The build failed on Node 18.",
      "Done: moved billing to Stripe",
      "No pets",
    ],
    ...[
      "Let me know before you deploy.",
      "I will run a marathon in May.",
      "Let me check. The cache key is wrong.",
    ],
    ...["The tests are slow", "Say thanks to Priya"],
  ];
  expect(useful.filter(whyJunk)).toEqual([]);
});
