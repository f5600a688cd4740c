// How hybrid recall grows with a bank. See docs/benchmarks/recall.md.
// npm run bench vectors -- [--small=10000] [--large=100000] [--dimensions=384]
import { compareFilters, projectTags } from "@/bench/support/filters";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { fillBank } from "./support/fill";
import { milliseconds, option, sideBySide, target } from "./support/measure";
import { withServer } from "./support/server";
import { generateMemory, seeded, sentence } from "./support/text";

const sizes = { small: option("small", 10_000), large: option("large", 100_000) };
const dimensions = option("dimensions", 384);
const TOPICS = 48;

const directions = Array.from({ length: TOPICS }, (_, topic) => {
  const random = seeded(topic);
  return Array.from({ length: dimensions }, () => random() - 0.5);
});

/** Each word pulls toward one of a few directions, so that vectors cluster as a real model's do. */
function syntheticVector(text: string): number[] {
  const pulls = new Map<number, number>();
  for (const word of text.split(/\s+/)) {
    const topic =
      [...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1_000_003, 7) % TOPICS;
    pulls.set(topic, (pulls.get(topic) ?? 0) + 1);
  }
  const vector = new Array<number>(dimensions).fill(0);
  for (const [topic, pull] of pulls) {
    directions[topic]?.forEach((value, axis) => {
      vector[axis] = (vector[axis] ?? 0) + pull * value;
    });
  }
  return vector.map((value) => Math.round(value * 1000));
}

const mock = await startMockModels();
mock.embed = syntheticVector;
mock.intercept = () => void mock.requests.pop();

await withServer(
  async ({ api, settle }) => {
    for (const [bank, size] of Object.entries(sizes)) {
      const random = seeded(size);
      const elapsed = await milliseconds(async () => {
        await fillBank(api, bank, size, (number) => ({
          ...generateMemory(random, number),
          tags: projectTags(number),
        }));
        await settle();
      });
      console.log(`Wrote, embedded and indexed ${size} memories in ${(elapsed / 1000).toFixed(0)} s`);
    }

    // Matches by words can fill a recall's results, so not every one shows a semantic share.
    const counts = { recalls: 0, byMeaning: 0 };
    const recall = (bank: string, tags: string[]) => async (round: number) => {
      const { results, notes } = await api.recall({ banks: [bank], query: sentence(seeded(round), 8), tags });
      if (notes.some((note) => note.includes("skipped")))
        throw new Error(`A recall was degraded: ${notes.join(" ")}`);
      counts.recalls++;
      if (results.some(({ signals }) => signals.semantic)) counts.byMeaning++;
    };
    const plain = await sideBySide({ small: recall("small", []), large: recall("large", []) });
    for (const [name, { p50, p95 }] of Object.entries(plain)) {
      console.log(`${name}: p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);
    }
    target("share of recalls with a result found by meaning", counts.byMeaning / counts.recalls, {
      atLeast: 0.8,
    });
    target("p95 of the large bank over the small", plain.large.p95 / plain.small.p95, { atMost: 3 });
    const { id } = await api.getBank({ bank: "large" });
    await compareFilters(
      {
        recall: (round, tags) => recall(id, tags)(round),
        rename: (name) => api.updateBank({ bank: id, name }),
      },
      200,
    );
  },
  { CAIRN_EMBEDDINGS: mock.url },
).finally(() => mock.close());
