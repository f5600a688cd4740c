// What each signal adds to recall, by switching it off. See docs/benchmarks/race.md.
// npm run bench ablation -- --locomo=FOLDER [--scratch=FOLDER] [--model=NAME] [--only=PATTERN]
import type { Conversation } from "@/lib/cli/eval/locomo";
import type { InputOf } from "@/lib/contract";
import { restatements, twoHops } from "./race/made-up-sets";
import { modelsFolder, readConversations, textOption } from "./race/options";
import { markdownTable } from "./race/report";
import { mean, shareFound } from "./race/run-contender";
import { jobsDone, modelsReady } from "./race/settle";
import { target } from "./support/measure";
import { type BenchServer, withServer } from "./support/server";

type Variant = Pick<InputOf<"recall">, "budget" | "signals">;

/** The weights were chosen on this many conversations, the first in order. */
const TUNED_ON = 3;

const VARIANTS: Record<string, Variant> = {
  "Budget mid": {},
  "without semantic": { signals: { semantic: false } },
  "without graph": { signals: { graph: false } },
  "without mentioned_date": { signals: { mentioned_date: false } },
  "without recency": { signals: { recency: false } },
  "without all four": { signals: { semantic: false, graph: false, mentioned_date: false, recency: false } },
  "Budget high, without rerank": { budget: "high", signals: { rerank: false } },
  "Budget high": { budget: "high" },
};

type Answer = { expected: string[]; ranking: string[] };

async function answersTo(
  api: BenchServer["api"],
  { bank, checks }: Conversation,
  variant: Variant,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const { query, expected } of checks) {
    const { results, notes } = await api.previewRecall({ banks: [bank], query, limit: 10, ...variant });
    if (notes.length > 0) throw new Error(notes.join(" "));
    answers.push({ expected, ranking: results.map(({ key }) => key) });
  }
  return answers;
}

function recallAt(cutoff: number, answers: Answer[]): number {
  return mean(answers.map(({ expected, ranking }) => shareFound(expected, ranking, cutoff)));
}

const conversations = await readConversations();
const [hops, restated] = [twoHops(), restatements()];
const env = {
  CAIRN_EMBEDDINGS: "local",
  CAIRN_EMBEDDINGS_TIMEOUT_MS: "10000",
  CAIRN_RERANK_TIMEOUT_MS: "10000",
  CAIRN_EMBEDDINGS_MODEL: textOption("model") ?? "",
  CAIRN_MODELS_DIR: modelsFolder,
};

await withServer(async ({ api }) => {
  await modelsReady(api);
  for (const { bank, memories } of [...conversations, hops, restated]) {
    await api.writeMemories({ bank, memories });
    await jobsDone(api, bank);
  }

  const rows: string[][] = [];
  for (const [name, variant] of Object.entries(VARIANTS)) {
    if (!new RegExp(textOption("only") ?? "", "i").test(name)) continue;
    const answers: Answer[][] = [];
    for (const conversation of conversations) answers.push(await answersTo(api, conversation, variant));
    const figures = [
      recallAt(10, answers.slice(0, TUNED_ON).flat()),
      recallAt(10, answers.slice(TUNED_ON).flat()),
      recallAt(10, answers.flat()),
      recallAt(5, answers.flat()),
      recallAt(10, await answersTo(api, hops, variant)),
      recallAt(1, await answersTo(api, restated, variant)),
    ];
    rows.push([name, ...figures.map((figure) => figure.toFixed(3))]);
    if (name === "Budget mid")
      target("recall@10 at budget mid", recallAt(10, answers.flat()), { atLeast: 0.8 });
  }
  console.log(
    markdownTable(
      ["", "Tuned @10", "Held out @10", "All @10", "All @5", "Two hops @10", "Restated @1"],
      rows,
    ),
  );
}, env);
