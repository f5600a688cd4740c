import { randomUUID } from "node:crypto";
import { seeded, sentence } from "@/bench/support/text";
import type { Conversation } from "@/lib/cli/eval/locomo";
import { queryOnce } from "@/lib/testing/databases";
import { createTestStorage } from "@/lib/testing/storage";
import { milliseconds, percentile } from "../support/measure";
import { type Contender, type Running, residentMegabytes, type Track } from "./contender";

export const CUTOFFS = [5, 10, 20] as const;
type ByCutoff = Record<(typeof CUTOFFS)[number], number>;

export interface Result {
  name: string;
  recall: ByCutoff;
  hit: ByCutoff;
  turnsPerSecond: number;
  p50: number;
  p95: number;
  /** Of a second pass over the questions, by which a just-in-time compiler has done its work. */
  warmP95: number;
  megabytes: number;
  startSeconds: number;
}

interface Answer {
  expected: string[];
  ranking: string[];
  elapsed: number;
}

const WARM_UP_QUESTIONS = 30;
/** The bank keeps changing, so that no copy of it can serve the questions. */
const QUESTIONS_PER_WRITE = 5;

export function shareFound(expected: string[], ranking: string[], cutoff: number): number {
  return expected.filter((key) => ranking.slice(0, cutoff).includes(key)).length / expected.length;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

async function askEach(
  server: Running,
  questions: { bank: string; query: string; expected: string[] }[],
  lead: string,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const [place, { bank, query, expected }] of questions.entries()) {
    if (place % QUESTIONS_PER_WRITE === 0) {
      const turn = {
        key: randomUUID(),
        value: sentence(seeded(place), 12),
        document_id: "aside",
        memory_at: new Date().toISOString(),
      };
      await (server.write ?? server.ingest)(bank, [turn]);
    }
    const started = performance.now();
    const ranking = await server.recall(bank, lead + query);
    answers.push({ expected, ranking, elapsed: performance.now() - started });
  }
  return answers;
}

async function ask(
  server: Running,
  conversations: Conversation[],
): Promise<Pick<Result, "recall" | "hit" | "p50" | "p95" | "warmP95">> {
  const questions = conversations.flatMap(({ bank, checks }) => checks.map((check) => ({ bank, ...check })));
  // The passes differ in wording, so that no cache of answers can serve a timed question.
  await askEach(server, questions.slice(0, WARM_UP_QUESTIONS), "Tell me: ");
  const answers = await askEach(server, questions, "");
  const again = await askEach(server, questions, "And now: ");
  const byCutoff = (score: (share: number) => number): ByCutoff => {
    const at = (cutoff: number): number =>
      mean(answers.map(({ expected, ranking }) => score(shareFound(expected, ranking, cutoff))));
    return { 5: at(5), 10: at(10), 20: at(20) };
  };
  const times = answers.map(({ elapsed }) => elapsed);
  return {
    recall: byCutoff((share) => share),
    hit: byCutoff(Math.sign),
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    warmP95: percentile(
      again.map(({ elapsed }) => elapsed),
      0.95,
    ),
  };
}

/** Starts a contender on an empty database, feeds it every turn, and asks every question, one at a time. */
export async function runContender(
  contender: Contender,
  conversations: Conversation[],
  { postgresUrl, ...shared }: Pick<Track, "scratch" | "modelFolder"> & { postgresUrl: string },
): Promise<Result> {
  const storage = await createTestStorage(postgresUrl);
  const track = { ...shared, folder: storage.env.CAIRN_DATA_DIR, databaseUrl: storage.env.DATABASE_URL };
  let running: Running | undefined;
  try {
    const started = performance.now();
    const server = await contender.start(track);
    running = server;
    const startSeconds = (performance.now() - started) / 1000;
    const ingestMs = await milliseconds(async () => {
      for (const { bank, memories } of conversations) await server.ingest(bank, memories);
    });
    await queryOnce(track.databaseUrl, "vacuum analyze");
    const turns = conversations.flatMap(({ memories }) => memories).length;
    const answered = await ask(server, conversations);
    return {
      name: contender.name,
      ...answered,
      startSeconds,
      turnsPerSecond: turns / (ingestMs / 1000),
      megabytes: residentMegabytes(server.pid),
    };
  } finally {
    await running?.stop();
    await storage.remove();
  }
}
