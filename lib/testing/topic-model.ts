import { queryOnce } from "./databases";

const TOPICS = [
  /\b(?:car|automobile|vehicle|sedan)\b/i,
  /\b(?:dog|puppy|hound)\b/i,
  /\b(?:tea|coffee|beverages?)\b/i,
  /\b(?:doctor|physician)\b/i,
  /\b(?:ocean|sea)\b/i,
];

/** A stand-in embedding model for tests: one axis for each topic's synonyms. A text on no topic is near nothing. */
export function topicModel(dimensions: number): (text: string) => number[] {
  return (text) => Array.from({ length: dimensions }, (_, axis) => (TOPICS[axis]?.test(text) ? 1 : 0));
}

/** The embedded engine always has it. */
export async function hasPgvector() {
  const url = process.env.TEST_DATABASE_URL;
  return (
    !url || (await queryOnce(url, "select from pg_available_extensions where name = 'vector'")).length > 0
  );
}
