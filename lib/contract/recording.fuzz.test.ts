import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf, unlessRefused } from "@/lib/testing/fuzz";
import { resolveRecordings } from "./recording";

test("any recording is refused, or resolves to https links alone", () => {
  const start = fc.constantFrom(
    "",
    "https://",
    "https://youtu.be/",
    "https://youtube.com/watch?v=",
    "javascript:",
    "a/b",
  );
  const rest = textOf("dQw4w9WgXcQ", "example.com", "/", "@", "#", "?", ":", "..", " ", "\n", "%");
  const recording = fc.record({
    provider: fc.constantFrom("youtube", "hf_dataset", "url"),
    ref: fc.tuple(start, rest).map((parts) => parts.join("")),
    segments: fc.array(fc.record({ start: fc.nat(86_400) }), { maxLength: 2 }),
  });
  const resolved = new Set<string>();
  fc.assert(
    fc.property(fc.oneof(recording, fc.jsonValue()), (sent) => {
      for (const { provider, url, segments } of unlessRefused(() => resolveRecordings(sent)) ?? []) {
        resolved.add(provider);
        for (const link of [url, ...segments.map((segment) => segment.url)])
          expect(new URL(link).protocol).toBe("https:");
      }
    }),
    { seed: 1, numRuns: 3_000 },
  );
  expect(resolved.size).toBe(3);
});
