import { meanOf } from "./pooling";
/** Cosines mean something else for each model. This puts them on one scale. */
export interface Scale {
  dimensions: number | undefined;
  /** The mean cosine of two texts that have nothing to do with each other. */
  unrelated: number;
  /** Of two stored texts, from their cosine: 0 for a typical unrelated pair, and 1 for the same text. */
  closeness(cosine: number): number;
  probeFor(query: Float32Array): Probe;
}

/** What to search with for one query, and how to read its inner product with a text's vector. */
export interface Probe {
  vector: Float32Array;
  /** The lowest product that counts as a match. */
  minSimilarity: number;
  /** 0 for a typical unrelated text, and about 1 for the same text. It can be negative. */
  closeness(product: number): number;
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
const FLOOR_SPREADS = 1.5;
/** So that the floor stays above "unrelated" for a model that gives all such pairs the same cosine. */
const LEAST_SPREAD = 0.05;
/** A model that takes all the samples for one text knows none of their words, so they say nothing about it. */
const INDISTINCT = 0.98;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function productOf(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, axis) => sum + value * (b[axis] ?? 0), 0);
}

function rootMeanSquare(values: number[]): number {
  return Math.sqrt(mean(values.map((value) => value ** 2)));
}

/**
 * From a model's unit vectors of `UNRELATED`. Some texts are near every question, and some questions near every text.
 * A probe takes out both: it is the query less the mean question, and is read against the mean note.
 * With `minSimilarity`, the query is used as it is, and that cosine is the floor.
 */
export function scaleOf(questions: Float32Array[], notes: Float32Array[], minSimilarity?: number): Scale {
  const dimensions = notes[0]?.length;
  const [meanQuestion, meanNote] = [meanOf(questions), meanOf(notes)];
  const usual = productOf(meanQuestion, meanNote);
  const unrelated = usual < INDISTINCT ? usual : 0;
  const isCentred = minSimilarity === undefined && usual < INDISTINCT;

  function read(query: Float32Array): Pick<Probe, "vector" | "closeness"> & { baseline: number } {
    const vector = isCentred ? query.map((value, axis) => value - (meanQuestion[axis] ?? 0)) : query;
    const baseline = isCentred ? productOf(vector, meanNote) : unrelated;
    return { vector, baseline, closeness: (product) => (product - baseline) / (1 - unrelated) };
  }
  const samples = questions
    .map(read)
    .flatMap(({ vector, closeness }) => notes.map((note) => closeness(productOf(vector, note))));
  const spread = Math.max(LEAST_SPREAD, usual < INDISTINCT ? rootMeanSquare(samples) : 0);
  return {
    dimensions,
    unrelated,
    closeness: (cosine) => (cosine - unrelated) / (1 - unrelated),
    probeFor(query) {
      const { baseline, ...probe } = read(query);
      return {
        ...probe,
        minSimilarity: minSimilarity ?? baseline + FLOOR_SPREADS * spread * (1 - unrelated),
      };
    },
  };
}
