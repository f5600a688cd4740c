// Cairn against Hindsight and Mem0 on LoCoMo. See docs/benchmarks/race.md.
// npm run bench race -- --locomo=FOLDER [--scratch=FOLDER] [--reranker=FOLDER] [--only=PATTERN] [--chart=FILE]
//   [--conversations=N] [--turns=N]
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { DEFAULT_MODELS } from "@/lib/core/kernel/settings/known-models";
import { cairn } from "./race/cairn";
import { MODEL, MODEL_FILE } from "./race/contender";
import { hindsight } from "./race/hindsight";
import { installPeer } from "./race/install-peers";
import { mem0 } from "./race/mem0";
import { modelsFolder, readConversations, scratch, textOption } from "./race/options";
import { raceChart, raceTable } from "./race/report";
import { type Result, runContender } from "./race/run-contender";
import { modelsReady } from "./race/settle";
import { target } from "./support/measure";
import { withPostgres, withServer } from "./support/server";

const reranker = textOption("reranker");
/** An empty setting counts as unset. */
const DEFAULTS = { CAIRN_EMBEDDINGS: "", CAIRN_MODELS_DIR: modelsFolder };
const SAME_MODEL = {
  ...DEFAULTS,
  CAIRN_RERANK: reranker ? "local" : "off",
  CAIRN_EMBEDDINGS_TIMEOUT_MS: "10000",
  CAIRN_RERANK_TIMEOUT_MS: "10000",
  CAIRN_EMBEDDINGS_MODEL: MODEL,
};

const textOnly = cairn("Cairn, no model");
const byDefault = cairn("Cairn, default", { env: DEFAULTS });
const contenders = [
  byDefault,
  cairn("Cairn, the peers' model", { env: SAME_MODEL }),
  textOnly,
  hindsight("Hindsight"),
  mem0("Mem0, Qdrant", "qdrant"),
  mem0("Mem0, pgvector", "pgvector"),
  ...(reranker
    ? [
        cairn("Cairn, reranked", { env: SAME_MODEL, budget: "high" }),
        hindsight("Hindsight, reranked", resolve(reranker)),
      ]
    : []),
].filter(({ name }) => new RegExp(textOption("only") ?? "", "i").test(name));

function judge(results: Result[]): void {
  const peers = results.filter(({ name }) => !name.startsWith("Cairn"));
  const [plain, embedded] = [textOnly, byDefault].map(({ name }) =>
    results.find((result) => result.name === name),
  );
  if (peers.length === 0) return;
  const bestRecall = Math.max(...peers.map(({ recall }) => recall[10]));
  const bestP95 = Math.min(...peers.map(({ p95 }) => p95));
  const bestIngest = Math.max(...peers.map(({ turnsPerSecond }) => turnsPerSecond));
  if (embedded) {
    target("by default, recall@10 above the best peer's by", embedded.recall[10] - bestRecall, {
      atLeast: 0.001,
    });
    target("by default, p95 over the fastest peer's", embedded.p95 / bestP95, { atMost: 1 / 3 });
    target("by default, ingest rate over the fastest peer's", embedded.turnsPerSecond / bestIngest, {
      atLeast: 5,
    });
  }
  if (plain) {
    target("with no model, p95 over the fastest peer's", plain.p95 / bestP95, { atMost: 0.2 });
    target("with no model, ingest rate over the fastest peer's", plain.turnsPerSecond / bestIngest, {
      atLeast: 10,
    });
  }
}

const conversations = await readConversations();
const results: Result[] = [];
await withPostgres(async (postgresUrl) => {
  // Downloads and converts the models before any clock starts.
  for (const env of [DEFAULTS, SAME_MODEL]) await withServer(({ api }) => modelsReady(api), env);
  for (const contender of contenders) {
    try {
      if (contender.name.startsWith("Hindsight")) installPeer(scratch, "hindsight");
      if (contender.name.startsWith("Mem0")) installPeer(scratch, "mem0");
      results.push(
        await runContender(contender, conversations, {
          postgresUrl,
          scratch,
          modelFolder: join(modelsFolder, MODEL),
        }),
      );
      console.log(`${contender.name} finished.`);
    } catch (error) {
      console.log(`${contender.name} could not run. ${error instanceof Error ? error.message : error}`);
      process.exitCode = 1;
    }
  }
});

console.log(`\n${raceTable(results)}\n`);
console.log(
  `"${byDefault.name}" runs ${DEFAULT_MODELS.embeddings.local}. Every other row with a model runs one file, ${MODEL_FILE} of ${MODEL}.\n`,
);
judge(results);
const chart = textOption("chart");
if (chart) await writeFile(chart, raceChart(results));
