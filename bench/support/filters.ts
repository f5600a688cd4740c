import { type Latency, sideBySide, target } from "./measure";

/** The tags of memory `n` in a project's bank, of which 1 in 100 is on main. */
export function projectTags(n: number): string[] {
  const branch = n % 100 === 0 ? ["scope:main"] : ["scope:branch", `branch:work-${n % 997}`];
  return [...branch, ...(n % 100 === 1 ? ["one-in-100"] : []), ...(n % 1000 === 2 ? ["one-in-1000"] : [])];
}

interface Bank {
  recall(round: number, tags: string[]): Promise<unknown>;
  rename(name: string): Promise<unknown>;
}

/** Times recall in a bank with `projectTags`, with and without filters. The bank ends up as a project's. */
export async function compareFilters({ recall, rename }: Bank, rounds: number): Promise<void> {
  const tagged = await sideBySide(
    {
      "no filter": (round) => recall(round, []),
      "a tag on 1 in 100": (round) => recall(round, ["one-in-100"]),
      "a tag on 1 in 1,000": (round) => recall(round, ["one-in-1000"]),
    },
    { rounds, warmUp: 30 },
  );
  // A project's bank always filters by branch, so this case cannot take turns with the others.
  await rename("project-large");
  const onBranch = await sideBySide(
    { "a branch, 1 in 100": (round) => recall(round, ["branch:work-5"]) },
    { rounds, warmUp: 30 },
  );
  const cases: Record<string, Latency> = { ...tagged, ...onBranch };
  for (const [name, { p50, p95 }] of Object.entries(cases)) {
    console.log(`${name}: p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`);
    if (name !== "no filter")
      target(`p95 with ${name}, over no filter`, p95 / tagged["no filter"].p95, { atMost: 2 });
  }
}
