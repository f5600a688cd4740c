import { readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import type { Client, InputOf } from "@/lib/contract";
import { meanScores, scoresAt } from "@/lib/contract/check-scores";
import { CairnError } from "@/lib/contract/errors";
import { isInBlock } from "@/lib/contract/memory-block";
import type { CheckScores } from "@/lib/contract/schemas/check";
import type { HttpClient } from "@/lib/sdk";
import { readLines } from "./checks-file";

const [MEMORIES, QUESTIONS] = [".memories.jsonl", ".questions.jsonl"];
const POLL_MS = 500;

const Question = z.object({
  query: z.string().min(1),
  expected: z.array(z.string()),
  before: z.string().optional(),
});
export type Question = z.infer<typeof Question>;

export interface LabelledBank {
  name: string;
  bank: string;
  file: string;
  questions: Question[];
}

export interface Answer {
  /** Empty for a question that should recall nothing. */
  expected: { rank: number | null }[];
  /** The block holds an expected memory, or is empty if none is expected. */
  isBlockRight: boolean;
  /** The signals that had a say. */
  signals: Set<string>;
}

/** A set is a folder of `NAME.memories.jsonl` files, each one bank, with its questions in `NAME.questions.jsonl`. */
export async function readSet(folder: string): Promise<LabelledBank[]> {
  const files = await readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    throw new CairnError(
      "invalid_input",
      `Cannot read the folder ${folder} (${cause.code}). Check the path.`,
    );
  });
  const names = files.filter((file) => file.endsWith(MEMORIES)).map((file) => basename(file, MEMORIES));
  return Promise.all(
    names.sort().map(async (name) => ({
      name,
      bank: `${basename(resolve(folder))}-${name}`,
      file: join(folder, name + MEMORIES),
      questions: await readLines(join(folder, name + QUESTIONS), Question),
    })),
  );
}

/** Scoring before the jobs finish would measure a half-built index. */
export async function jobsDone(client: Client, bank: string): Promise<void> {
  while ((await client.getBank({ bank })).pending_jobs > 0)
    await new Promise((done) => setTimeout(done, POLL_MS));
}

export async function loadBank(client: HttpClient, { bank, file }: LabelledBank): Promise<void> {
  await client.importFile({ bank, file_name: basename(file), data: await readFile(file) });
  await jobsDone(client, bank);
}

export async function ask(
  client: Client,
  bank: string,
  { query, expected, before }: Question,
  settings: Pick<InputOf<"recall">, "budget" | "signals" | "limit"> = {},
): Promise<Answer> {
  const { results, left_out, block } = await client.previewRecall({
    banks: [bank],
    query,
    before,
    ...settings,
  });
  const holdsAnswer = results.filter(isInBlock).some(({ key }) => expected.includes(key));
  return {
    expected: expected.map((key) => ({
      rank: results.findIndex((result) => result.key === key) + 1 || null,
    })),
    isBlockRight: expected.length === 0 ? block === "" : holdsAnswer,
    signals: new Set([...results, ...left_out].flatMap(({ signals }) => Object.keys(signals))),
  };
}

export interface SetScores extends CheckScores {
  questions: number;
  /** Of the questions that have an answer, the share whose block holds one. */
  in_block: number | null;
  /** Of those that have none, the share whose block is empty. */
  empty_block: number | null;
}

export function scoreAnswers(answers: Answer[], k: number): SetScores {
  const [answerable, offTopic] = [true, false].map((has) =>
    answers.filter(({ expected }) => expected.length > 0 === has),
  ) as [Answer[], Answer[]];
  const shareRight = (some: Answer[]): number | null =>
    some.length === 0 ? null : some.filter(({ isBlockRight }) => isBlockRight).length / some.length;
  return {
    questions: answers.length,
    ...meanScores(answerable.map(({ expected }) => scoresAt(k, expected))),
    in_block: shareRight(answerable),
    empty_block: shareRight(offTopic),
  };
}
