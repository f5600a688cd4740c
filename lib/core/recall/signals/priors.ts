import type { Tier } from "@/lib/contract/schemas/memory";
import type { Signal } from "./candidate";

const USUAL_PRIORITY = 50;
const TOP_PRIORITY_BOOST = 0.1;
const TIER_BOOST: Record<Tier, number> = { working: 0.05, contextual: 0, longterm: -0.02 };

// Both scale the score, so they settle close calls and never make an irrelevant memory relevant.

export const priority: Signal = {
  name: "priority",
  prepare: () => (candidate) =>
    candidate.score * TOP_PRIORITY_BOOST * (candidate.priority / USUAL_PRIORITY - 1),
};

export const tier: Signal = {
  name: "tier",
  prepare: () => (candidate) => candidate.score * TIER_BOOST[candidate.tier],
};
