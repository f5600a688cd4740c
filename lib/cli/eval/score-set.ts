import type { Command } from "commander";
import { connect } from "@/lib/cli/connect";
import { print, table } from "@/lib/cli/output";
import { startProgress } from "@/lib/cli/progress";
import { CairnError } from "@/lib/contract/errors";
import type { Budget } from "@/lib/contract/schemas/recall";
import { type Answer, ask, loadBank, readSet, scoreAnswers } from "./sets";

const USUAL_LIMIT = 20;

interface Flags {
  set: string;
  k?: number[];
  budget?: Budget;
  without?: string[];
}

/** Loads a labelled set and prints its scores. Gives its recall at the first k. */
export async function scoreSet(
  { set, k: ks = [10], budget, without = [] }: Flags,
  command: Command,
): Promise<number> {
  const labelled = await readSet(set);
  if (labelled.length === 0)
    throw new CairnError(
      "invalid_input",
      `${set} holds no NAME.memories.jsonl file. Name the folder of one set.`,
    );
  const client = await connect(command);
  const settings = {
    budget,
    limit: Math.max(USUAL_LIMIT, ...ks),
    signals: Object.fromEntries(without.map((name) => [name, false])),
  };

  const answered = new Map<string, Answer[]>();
  for (const one of labelled) {
    const progress = startProgress(`Scoring ${one.bank}`);
    const answers: Answer[] = [];
    try {
      await loadBank(client, one);
      for (const question of one.questions)
        progress.update(answers.push(await ask(client, one.bank, question, settings)), one.questions.length);
    } finally {
      progress.stop();
    }
    answered.set(one.bank, answers);
  }
  const all = [...answered.values()].flat();
  const scores = [...answered, ["all", all] as const].flatMap(([bank, answers]) =>
    ks.map((k) => ({ bank, k, ...scoreAnswers(answers, k) })),
  );
  print(command, { scores }, () =>
    table(
      ["bank", "questions", "k", "recall", "hit", "mrr", "in block", "empty block"],
      scores.map(({ bank, questions, k, recall, hit, mrr, in_block, empty_block }) => [
        bank,
        questions,
        k,
        ...[recall, hit, mrr, in_block, empty_block].map((share) => share?.toFixed(3) ?? ""),
      ]),
    ),
  );
  return scoreAnswers(all, ks[0] ?? 10).recall;
}
