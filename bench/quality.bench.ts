// How well recall ranks on every labelled set, and what each signal adds. See docs/benchmarks/quality.md.
// npm run bench quality -- --sets=FOLDER [--only=PATTERN] [--part=tuned] [--no-model] [--ablate] [--every=N]
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import {
  type Answer,
  ask,
  jobsDone,
  type LabelledBank,
  loadBank,
  type Question,
  readSet,
  scoreAnswers,
} from "@/lib/cli/eval/sets";
import { packagePath } from "@/lib/package";
import { createClient, type HttpClient } from "@/lib/sdk";
import { modelsFolder, textOption } from "./race/options";
import { markdownTable } from "./race/report";
import { modelsReady } from "./race/settle";
import { restatements, twoHops } from "./support/made-up-sets";
import { option } from "./support/measure";
import { withServer } from "./support/server";

/** These have one bank for each language, so their questions are split, and each bank is scored apart. */
const SPLIT_BY_QUESTION = ["cosqa", "xquad"];
const TUNED_SHARE_OF_BANKS = 0.6;

const wantsTuned = textOption("part") === "tuned";
const every = option("every", 1);
const base = process.argv.includes("--no-model") ? { semantic: false } : {};
const only = new RegExp(textOption("only") ?? "");

interface Row {
  name: string;
  asked: { bank: string; question: Question }[];
}

function partsOf(set: string, banks: LabelledBank[]): [string, LabelledBank[]][] {
  if (SPLIT_BY_QUESTION.includes(set)) {
    return banks.map((one) => [
      one.bank,
      [{ ...one, questions: one.questions.filter((_, line) => (line % 2 === 0) === wantsTuned) }],
    ]);
  }
  const isTuned = ({ name }: LabelledBank, place: number): boolean =>
    set === "relevance" ? name === "tuning" : place < Math.ceil(TUNED_SHARE_OF_BANKS * banks.length);
  return [[set, banks.filter((one, place) => isTuned(one, place) === wantsTuned)]];
}

async function loadRows(api: HttpClient): Promise<Row[]> {
  const parent = textOption("sets");
  const given = parent
    ? readdirSync(parent, { withFileTypes: true }).filter((entry) => entry.isDirectory())
    : [];
  const rows: Row[] = [];
  for (const folder of [
    ...given.map(({ name }) => join(parent ?? "", name)),
    packagePath("bench", "relevance"),
  ]) {
    for (const [name, banks] of partsOf(basename(folder), await readSet(folder))) {
      if (banks.length === 0 || !only.test(name)) continue;
      for (const one of banks) await loadBank(api, one);
      const asked = banks.flatMap(({ bank, questions }) => questions.map((question) => ({ bank, question })));
      rows.push({ name, asked: asked.filter((_, place) => place % every === 0) });
    }
  }
  for (const { bank, memories, checks } of [twoHops(), restatements()].filter(({ bank }) =>
    only.test(bank),
  )) {
    await api.writeMemories({ bank, memories });
    await jobsDone(api, bank);
    rows.push({ name: bank, asked: checks.map((question) => ({ bank, question })) });
  }
  return rows;
}

/** A question in which the signal had no say keeps its answer. */
async function answersTo(
  api: HttpClient,
  { asked }: Row,
  without?: { signal: string; whole: Answer[] },
): Promise<Answer[]> {
  const signals = { ...base, ...(without && { [without.signal]: false }) };
  const answers: Answer[] = [];
  for (const [place, { bank, question }] of asked.entries()) {
    const known = without?.whole[place];
    answers.push(
      known && !known.signals.has(without.signal) ? known : await ask(api, bank, question, { signals }),
    );
  }
  return answers;
}

async function measure(api: HttpClient): Promise<void> {
  await modelsReady(api);
  const answered = new Map<Row, Answer[]>();
  for (const row of await loadRows(api)) answered.set(row, await answersTo(api, row));
  const lines = [...answered].map(([{ name }, answers]) => {
    const { recall, mrr, in_block, empty_block } = scoreAnswers(answers, 10);
    return [
      name,
      String(answers.length),
      ...[recall, mrr, in_block, empty_block].map((share) => share?.toFixed(3) ?? ""),
    ];
  });
  console.log(
    markdownTable(["Set", "Questions", "Recall@10", "MRR", "Answer in block", "Empty when off topic"], lines),
  );
  if (!process.argv.includes("--ablate")) return;

  const changes: string[][] = [];
  for (const signal of new Set([...answered.values()].flat().flatMap(({ signals }) => [...signals]))) {
    const line = [signal];
    for (const [row, whole] of answered) {
      const [withIt, without] = [
        scoreAnswers(whole, 10),
        scoreAnswers(await answersTo(api, row, { signal, whole }), 10),
      ];
      const gains = [withIt.recall - without.recall, withIt.mrr - without.mrr];
      line.push(gains.some(Boolean) ? gains.map((gain) => gain.toFixed(3)).join(" / ") : "");
    }
    changes.push(line);
  }
  console.log(
    `\n${markdownTable(["Gain in recall@10 / MRR", ...[...answered.keys()].map(({ name }) => name)], changes)}`,
  );
}

// A running server keeps its vectors from one run to the next, and embedding takes most of the time.
if (process.env.CAIRN_URL) await measure(createClient());
else {
  const embeddings = "semantic" in base ? "off" : "local";
  const env = {
    CAIRN_EMBEDDINGS: embeddings,
    CAIRN_RERANK: "off",
    CAIRN_EMBEDDINGS_TIMEOUT_MS: "10000",
    CAIRN_MODELS_DIR: modelsFolder,
  };
  await withServer(({ api }) => measure(api), env);
}
