/** Cosines mean something else for each model. This puts them on one scale. */
export interface Scale {
  dimensions: number | undefined;
  /** The mean cosine of a question and a note that have nothing to do with each other. */
  unrelated: number;
  /** The standard deviation of such pairs' closeness. */
  spread: number;
  /** The lowest cosine that counts as a match. */
  minSimilarity: number;
  /** 0 for a typical unrelated pair, and 1 for the same text. It can be negative. */
  closeness(cosine: number): number;
}

/** No question has anything to do with any note. Changing them moves every threshold on closeness. */
export const UNRELATED = {
  questions: [
    "How long should I boil an egg?",
    "Who won the chess tournament last spring?",
    "why is my bicycle chain squeaking",
    "When does the night train to Vienna leave?",
    "Can you suggest a name for a grey kitten?",
    "python reverse a linked list",
    "What causes the northern lights?",
    "Where did we put the spare house keys?",
    "Explain how compound interest works, with an example.",
    "Which font does the logo use?",
    "Is it safe to swim after a thunderstorm?",
    "Help me write a toast for my brother's wedding.",
    "how to center a div",
    "What did the Romans use for money?",
    "Does Mateo still play the trumpet?",
    "My knee hurts when I climb stairs. What could it be?",
  ],
  notes: [
    "The staging database is restored from a snapshot every Sunday.",
    "Ingrid is allergic to shellfish and prefers quiet restaurants.",
    "Tomato seedlings go outside once the last frost has passed.",
    "Retry the payment webhook three times, then alert whoever is on call.",
    "The lease on the warehouse ends in October, and the landlord wants an answer by June.",
    "I finally finished knitting that scarf! It took me all winter.",
    "Octopuses have three hearts and blue blood.",
    "SELECT region, count(*) FROM orders GROUP BY region;",
    "The novel's second chapter is told by the lighthouse keeper's daughter.",
    "Job candidates get a written reply within five working days.",
    "Dilute the paint with a little water for the first coat, and let it dry overnight.",
    "The integration tests fail when the clock is not set to UTC.",
    "Kenji is learning Portuguese and practises for twenty minutes each morning.",
    "The council voted to close the old library and build flats on the site.",
    "Keep the camera's batteries in the left pocket of the green bag.",
    "Meditation before bed has helped, although the neighbours are still noisy.",
  ],
};

/** A match is this many standard deviations closer than unrelated texts are. */
const FLOOR_SPREADS = 2;
/** So that the floor stays above "unrelated" for a model that gives all such pairs the same cosine. */
const LEAST_SPREAD = 0.05;
/** A model that takes all the samples for one text knows none of their words, so they say nothing about it. */
const INDISTINCT = 0.98;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function cosineOf(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, axis) => sum + value * (b[axis] ?? 0), 0);
}

/** From a model's unit vectors of `UNRELATED`. `minSimilarity` replaces the floor that they give. */
export function scaleOf(questions: Float32Array[], notes: Float32Array[], minSimilarity?: number): Scale {
  const measured = questions.flatMap((question) => notes.map((note) => cosineOf(question, note)));
  const cosines = mean(measured) < INDISTINCT ? measured : [0];
  const unrelated = mean(cosines);
  const closeness = (cosine: number): number => (cosine - unrelated) / (1 - unrelated);
  const spread = Math.max(LEAST_SPREAD, Math.sqrt(mean(cosines.map((cosine) => closeness(cosine) ** 2))));
  return {
    dimensions: notes[0]?.length,
    unrelated,
    spread,
    minSimilarity: minSimilarity ?? unrelated + FLOOR_SPREADS * spread * (1 - unrelated),
    closeness,
  };
}
