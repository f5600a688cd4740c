// Recall's latency as a bank grows, against Postgres's own full-text search on the same rows.

import pg from "pg";
import { compareFilters, projectTags } from "@/bench/support/filters";
import { fillBank } from "./support/fill";
import { type Latency, milliseconds, option, sideBySide, target } from "./support/measure";
import { type BenchServer, withServer } from "./support/server";
import { generateMemory, seeded, sentence } from "./support/text";

const LARGE = option("memories", 100_000);
const SIZES = { small: 500, medium: LARGE / 10, large: LARGE };
const ROUNDS = option("rounds", 300);
const PER_DOCUMENT = 20;

const question = (round: number): string => sentence(seeded(round), 4 + (round % 12));
const prompt = (round: number): string => sentence(seeded(round), 400);

async function fill({ api }: BenchServer, bank: keyof typeof SIZES): Promise<void> {
  const random = seeded(SIZES[bank]);
  const elapsed = await milliseconds(() =>
    fillBank(api, bank, SIZES[bank], (n) => {
      const document = Math.floor(n / PER_DOCUMENT);
      // Half of the memories are lines of documents, and half stand alone.
      const memory = generateMemory(random, n);
      return {
        ...memory,
        tags: [...memory.tags, ...projectTags(n)],
        document_id: document % 2 ? `document-${document}` : null,
      };
    }),
  );
  console.log(`${bank}: wrote ${SIZES[bank]} memories in ${(elapsed / 1000).toFixed(1)} s`);
}

/** The same rows with a stored, GIN-indexed tsvector. It is queried directly, with no HTTP and no trace. */
async function fullTextSearch(client: pg.Client): Promise<(query: string) => Promise<unknown>> {
  await client.query(`
    create table baseline as
      select memories.id, value #>> '{}' as text, to_tsvector('english', key || ' ' || (value #>> '{}')) as words
      from memories join banks on banks.id = bank_id where banks.name = 'large';
    create index on baseline using gin (words)`);
  return (query) =>
    client.query(
      `select id, text from baseline where words @@ to_tsquery('english', $1)
       order by ts_rank(words, to_tsquery('english', $1)) desc limit 20`,
      [query.split(" ").join(" | ")],
    );
}

function report(title: string, latencies: Record<string, Latency>): void {
  console.log(`\n${title}`);
  for (const [name, { p50, p95 }] of Object.entries(latencies)) {
    console.log(
      `  ${name.padEnd(24)} p50 ${p50.toFixed(1).padStart(6)} ms   p95 ${p95.toFixed(1).padStart(6)} ms`,
    );
  }
}

await withServer((crowded) =>
  withServer(async (empty) => {
    const recallIn =
      (bank: string, query = question, tags: string[] = [], { api } = crowded) =>
      (round: number) =>
        api.recall({ banks: [bank], query: query(round), tags });

    await fill(empty, "small");
    for (const bank of ["small", "medium", "large"] as const) await fill(crowded, bank);
    const client = new pg.Client(crowded.databaseUrl);
    await client.connect();
    try {
      const search = await fullTextSearch(client);
      await crowded.settle();
      await empty.settle();

      const sizes = await sideBySide(
        {
          medium: recallIn("medium"),
          large: recallIn("large"),
          tsvector: (round) => search(question(round)),
        },
        { rounds: ROUNDS },
      );
      report("Questions of 4 to 15 words", sizes);
      const others = await sideBySide(
        { alone: recallIn("small", question, [], empty), "beside the others": recallIn("small") },
        { rounds: ROUNDS, warmUp: ROUNDS },
      );
      report(`A bank of ${SIZES.small}`, others);
      const harder = await sideBySide(
        {
          "prompt, medium": recallIn("medium", prompt),
          "prompt, large": recallIn("large", prompt),
          "1 in 5 tagged, large": recallIn("large", question, ["source-1"]),
          "one write, large": (round) =>
            crowded.api.writeMemories({ bank: "large", memories: [{ value: question(round) }] }),
        },
        { rounds: Math.ceil(ROUNDS / 5), warmUp: 5 },
      );
      report("Prompts of 400 words, filters and writes", harder);

      console.log();
      target("p95 against tsvector", sizes.large.p95 / sizes.tsvector.p95, { atMost: 1 });
      target("p95 at 10 times the size", sizes.large.p95 / sizes.medium.p95, { atMost: 3 });
      target("p50 beside large banks", others["beside the others"].p50 / others.alone.p50, { atMost: 1.25 });
      const { id } = await crowded.api.getBank({ bank: "large" });
      await compareFilters(
        {
          recall: (round, tags) => recallIn(id, question, tags)(round),
          rename: (name) => crowded.api.updateBank({ bank: id, name }),
        },
        ROUNDS,
      );
    } finally {
      await client.end();
    }
  }),
);
