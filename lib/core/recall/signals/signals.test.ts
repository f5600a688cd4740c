import { expect, test } from "vitest";
import { bankWith, numbered } from "@/lib/testing/recall";

const chat = (document_id, lines) =>
  Object.fromEntries(Object.entries(lines).map(([key, value]) => [key, { value, document_id }]));
const on = (day, value) => ({ value, memory_at: `${day}T10:00:00Z` });
const FILLER = { x: "Ana: hello", y: "Ana: goodbye", z: "Ben: hi" };
const PROMPT =
  "Carry on with the garden plan: order compost, choose seeds, measure beds, mend fences, prune roses, paint sheds, dig ponds.";

// Of two equal memories the one written last comes first, so each winner is written first.
test.each([
  ["text", "kiln", { winner: "kiln kiln", loser: "kiln glaze clay" }],
  [
    "coverage",
    "kiln glaze",
    {
      winner: "kiln, then one two three four five six seven glaze",
      loser: "kiln kiln kiln",
      x: "glaze one two three",
      y: "clay one two three",
    },
  ],
  ["phrase", "green tea", { winner: "green tea leaf", loser: "tea leaf green" }],
  [
    "date",
    "hiking in March 2025",
    { winner: on("2025-03-09", "hiking hills"), loser: on("2025-09-09", "hiking dunes") },
  ],
  [
    "mentioned_date",
    "hiking on 6 March 2026",
    { winner: on("2026-03-11", "Went hiking last Friday"), loser: on("2026-03-10", "Went hiking") },
  ],
  [
    "neighbours",
    "favourite painter",
    chat("a", {
      asked: "Ben: Your favourite painter?",
      winner: "Ana: Turner",
      x: "Ben: ah",
      y: "Ana: yes",
      loser: "Ben: a painter came to do my walls and doors today",
    }),
  ],
  [
    "document",
    "kiln glaze",
    {
      ...chat("a", {
        winner: "Ana: kiln one",
        x: "Ben: ah",
        y: "Ana: yes",
        z: "Ben: oh",
        other: "Ben: glaze",
      }),
      ...chat("b", { loser: "Ana: kiln two" }),
    },
  ],
  ["speaker", "Ana bike", { winner: "Ana: green bike Ben", loser: "Ben: green bike Ana", ...FILLER }],
  [
    "speaker",
    "Which bike did I buy?",
    {
      winner: "user: green bike",
      loser: "assistant: red bike",
      x: "user: bike shops near the old town hall",
      y: "user: bike lanes near the old town hall",
    },
  ],
  ["answer", "When was the kiln fired?", { winner: "kiln fired yesterday", loser: "kiln fired twice" }],
  [
    "answer",
    "kiln",
    { ...chat("a", { winner: "Ana: kiln hot." }), ...chat("b", { loser: "Ana: kiln cold?" }) },
  ],
  [
    "substance",
    "kiln",
    { ...chat("a", { winner: "Ana: kiln from Stoke" }), ...chat("b", { loser: "Ana: kiln from clay" }) },
  ],
  [
    "freshness",
    PROMPT,
    {
      winner: on("2026-03-01", "compost arrives in bags of forty litres"),
      loser: on("2025-03-01", "compost heap"),
      ...numbered(3, (n) => on("2025-09-01", `roses ${n} are red and white and yellow and pink`)),
    },
  ],
  [
    "recency",
    "Where does Ana live?",
    { winner: on("2026-02-01", "Ana lives in central Lima"), loser: on("2025-02-01", "Ana lives in Oslo") },
  ],
  ["priority", "kiln", { winner: { value: "kiln one", priority: 90 }, loser: "kiln two" }],
  [
    "tier",
    "kiln",
    { winner: { value: "kiln one", tier: "working" }, loser: { value: "kiln two", tier: "longterm" } },
  ],
])("%s decides %j, and without it the order turns", async (signal, query, memories) => {
  const { keys } = await bankWith(memories);
  const first = async (signals) =>
    (await keys(query, { signals })).find((key) => key === "winner" || key === "loser");
  expect([await first({}), await first({ [signal]: false })]).toEqual(["winner", "loser"]);
});
