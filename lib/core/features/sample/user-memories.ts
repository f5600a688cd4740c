import type { SampleMemory } from "./sample-memory";

export const USER_MEMORIES: SampleMemory[] = [
  {
    key: "role",
    value: "Mira looks after payments at Skerry Line, an invented ferry company.",
    tier: "longterm",
    priority: 80,
    days_ago: 60,
  },
  {
    key: "answers",
    value: "Wants the conclusion first, then the reasons. No more than five bullet points.",
    tier: "longterm",
    priority: 75,
    days_ago: 44,
  },
  {
    key: "home",
    earlier: ["Lives in Port Alder and cycles to the office."],
    value: "Lives on Great Tern and commutes on the 07:15 ferry, so is offline until 08:00.",
    tier: "longterm",
    days_ago: 25,
  },
  {
    key: "allergy",
    earlier: ["Allergic to nuts."],
    value: "Allergic to shellfish, not nuts. Check this when booking team dinners.",
    tier: "longterm",
    priority: 95,
    is_locked: true,
    days_ago: 19,
  },
  {
    key: "reviews",
    value: "Prefers small pull requests, each with a test that failed before the fix.",
    priority: 60,
    days_ago: 8,
  },
  {
    key: "leave",
    value: "Away next month for a knee operation. Has told only her manager.",
    is_sensitive: true,
    days_ago: 2,
  },
];

export const SESSION_NAME = "refund-report";

export const SESSION_MEMORIES: SampleMemory[] = [
  {
    key: "goal",
    value: "Preparing a report on weather refunds for Thursday's board meeting.",
    days_ago: 0.05,
  },
  { key: "scope", value: "Leave out the Seal Rock route: its refunds were handled by hand.", days_ago: 0.03 },
];
