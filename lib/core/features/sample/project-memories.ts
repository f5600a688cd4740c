import type { SampleMemory } from "./sample-memory";

const DECISIONS: SampleMemory[] = [
  {
    key: "decisions",
    value: "Decisions that the Skerry Line team has made about the booking service, each with its reason.",
    summary: "Design decisions and why they were made",
    memory_type: "hierarchical",
    tier: "longterm",
    priority: 80,
    tags: ["decision"],
    days_ago: 62,
  },
  {
    key: "decisions/money",
    parent_key: "decisions",
    value:
      "Fares are stored as whole cents, never as floats. A rounding bug once overcharged 212 return tickets by a cent.",
    summary: "Fares are whole cents",
    tier: "longterm",
    priority: 85,
    tags: ["decision", "payments"],
    days_ago: 61,
  },
  {
    key: "decisions/time-zones",
    parent_key: "decisions",
    value:
      "Sailings are stored in UTC and shown in the departure harbour's time zone, whatever the passenger's device says.",
    summary: "Show sailings in harbour time",
    tier: "longterm",
    priority: 80,
    tags: ["decision", "timetable"],
    days_ago: 55,
  },
  {
    key: "decisions/seat-holds",
    parent_key: "decisions",
    earlier: [
      "A seat is held for 5 minutes during checkout.",
      "A seat is held for 10 minutes during checkout. Five was too short for people typing in vehicle details.",
    ],
    value:
      "A seat is held for 12 minutes during checkout. Ten was too short for bank verification on island mobile networks.",
    summary: "How long checkout holds a seat",
    tier: "longterm",
    priority: 75,
    tags: ["decision", "checkout"],
    days_ago: 9,
  },
  {
    key: "decisions/vehicle-deck",
    parent_key: "decisions",
    value:
      "The vehicle deck is sold by lane metres, not by vehicle count. A car takes 5 metres and a camper van 8.",
    summary: "Deck space is sold in lane metres",
    tier: "longterm",
    priority: 70,
    tags: ["decision", "capacity"],
    days_ago: 40,
  },
];

const KNOWLEDGE: SampleMemory[] = [
  {
    key: "project-brief",
    kind: "primer",
    value:
      "You are working on the booking service of Skerry Line, a small ferry company. It is TypeScript on Postgres. Islanders rely on these boats to reach work and hospital, so never oversell a sailing and never deploy during morning boarding.",
    summary: "What every task should know first",
    tier: "longterm",
    priority: 100,
    days_ago: 68,
  },
  {
    key: "about",
    value:
      "Skerry Line is an invented ferry company that links Port Alder with three islands. Everything in this bank is sample data: edit it, break it or delete the bank.",
    summary: "What this sample project is",
    tier: "longterm",
    priority: 95,
    tags: ["overview"],
    days_ago: 70,
  },
  {
    key: "fleet",
    value: {
      Petrel: { passengers: 240, lane_metres: 180, route: "Port Alder to Great Tern" },
      Guillemot: { passengers: 120, lane_metres: 60, route: "Great Tern to Little Tern" },
      Dunlin: { passengers: 48, lane_metres: 0, route: "Port Alder to Seal Rock" },
    },
    summary: "The three ferries, their capacity and routes",
    tier: "longterm",
    priority: 65,
    tags: ["capacity"],
    days_ago: 66,
  },
  {
    key: "policy/refunds",
    earlier: ["Passengers get a full refund when they cancel at least 48 hours before departure."],
    value:
      "Passengers get a full refund when they cancel at least 24 hours before departure. A sailing cancelled for weather is always refunded or rebooked free.",
    summary: "The refund policy",
    tier: "longterm",
    priority: 90,
    tags: ["policy", "payments"],
    days_ago: 6,
  },
  {
    key: "policy/islanders",
    value:
      "Island residents pay half fare, and 10% of the vehicle deck is kept for them until two hours before departure.",
    summary: "Residents' fares and reserved deck space",
    tier: "longterm",
    priority: 70,
    tags: ["policy", "capacity"],
    is_locked: true,
    days_ago: 48,
  },
  {
    key: "runbook/deploy",
    earlier: ["Deploy with `make release` from main."],
    value:
      "Deploy with `make release` from main. Never deploy between 06:00 and 08:30, when commuters are boarding. Roll back with `make rollback`.",
    summary: "How and when to deploy",
    tier: "longterm",
    priority: 85,
    tags: ["runbook"],
    days_ago: 14,
  },
  {
    key: "people/on-call",
    value: { payments: "Mira Okonedo", timetable: "Tomas Lindqvist", ticket_scanners: "Wen Achebe" },
    summary: "Who is on call for what",
    priority: 55,
    tags: ["people"],
    days_ago: 12,
  },
];

const EPISODES: SampleMemory[] = [
  {
    key: "incidents/double-booking",
    value:
      "The 07:15 Petrel sailing was oversold by four cars. Two checkouts read the free lane metres before either wrote. Fixed by locking the sailing's row while a hold is placed.",
    summary: "Oversold vehicle deck, caused by a race in checkout",
    priority: 75,
    tags: ["incident", "checkout"],
    metadata: {
      episode: { location: "Port Alder", task: "sell deck space", outcome: "fixed with a row lock" },
    },
    days_ago: 21,
  },
  {
    key: "incidents/scanner-offline",
    value:
      "Ticket scanners at Seal Rock failed with ERR_SYNC_TIMEOUT in fog. Switching them to offline mode got everyone aboard; they synced on the way back.",
    summary: "Boarding with the scanners offline",
    priority: 60,
    tags: ["incident", "boarding"],
    metadata: {
      episode: { location: "Seal Rock", task: "board passengers", outcome: "sailed 6 minutes late" },
      recording: {
        provider: "url",
        ref: "https://example.com/skerry-line/offline-boarding.mp4",
        title: "Switching a scanner to offline mode (placeholder link)",
        segments: [
          { start: 12, end: 48, label: "Hold the side button until the light turns amber" },
          { start: 134, label: "Check the queued scans before syncing" },
        ],
      },
    },
    days_ago: 4,
  },
  {
    key: "gotchas/tide-feed",
    value:
      "The harbour office's tide feed gives heights in feet on Sundays, when it is typed in by hand. Always read the unit field.",
    summary: "The tide feed changes its unit",
    priority: 65,
    tags: ["gotcha", "timetable"],
    days_ago: 17,
  },
  {
    key: "gotchas/flaky-test",
    value:
      "The checkout test fails near midnight UTC because its sailing is created for today. Freeze the clock; do not add retries.",
    summary: "Why the checkout test is flaky",
    priority: 45,
    tags: ["gotcha", "testing"],
    days_ago: 3,
  },
];

const CURRENT_WORK: SampleMemory[] = [
  {
    key: "now/storm-rebooking",
    earlier: [
      "Building automatic rebooking for cancelled sailings. Next: agree the order in which passengers move.",
    ],
    value:
      "Building automatic rebooking for cancelled sailings. Medical travel moves first, then residents, then by booking time. Next: the text message.",
    summary: "Current task: rebooking after storms",
    tier: "working",
    priority: 90,
    tags: ["rebooking"],
    days_ago: 0.1,
  },
  {
    key: "now/open-question",
    value:
      "If a family's car fits on the next sailing but one foot passenger does not, do we split the booking? Asked Mira.",
    summary: "Waiting for an answer on split bookings",
    tier: "working",
    priority: 70,
    tags: ["rebooking"],
    days_ago: 0.3,
  },
  {
    key: "now/text-length",
    value: "Rebooking texts must fit 160 characters. Harbour names use up to 22 of them.",
    summary: "Length limit for rebooking texts",
    tier: "working",
    priority: 50,
    tags: ["rebooking"],
    days_ago: 1,
  },
  {
    key: "timetable/summer",
    value: "The summer timetable adds a 21:30 sailing to Great Tern on Fridays and Saturdays.",
    summary: "Last summer's late sailings",
    tier: "longterm",
    priority: 20,
    tags: ["timetable"],
    is_archived: true,
    days_ago: 150,
  },
];

export const PROJECT_MEMORIES: SampleMemory[] = [...KNOWLEDGE, ...DECISIONS, ...EPISODES, ...CURRENT_WORK];
