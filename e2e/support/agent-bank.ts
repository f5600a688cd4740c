import type { Client } from "@/lib/contract";
import { createClient } from "@/lib/sdk";
import { CHANGED_FACTS, JUNK, NOTES, REPEATS } from "./agent-texts";

const AGENTS = ["claude-code", "codex"];
const TEXTS_IN_A_RUN = 8;

/** The notes, with the other texts spread evenly among them. What changes or is repeated is first said early. */
function inWritingOrder() {
  const pairs = [...CHANGED_FACTS, ...REPEATS];
  const later = pairs.flatMap(({ newer }, index) => [newer, ...(index % 2 ? [JUNK[(index - 1) / 2]] : [])]);
  const planted = [...pairs.map(({ older }) => older), ...later];
  const gap = NOTES.length / planted.length;
  return planted.flatMap((text, index) => [...NOTES.slice(index * gap, (index + 1) * gap), text]);
}

/**
 * Fills a bank as agents do: 200 calls of `remember`, by two keys in 25 runs. Among them are ten changed facts, ten
 * repeats in other words and ten pieces of junk. Conflicts and repeats are all found once `pending_jobs` is 0.
 */
export async function fillAsAgents(api: Client, url: string, bank: string) {
  const permissions = ["memory:read", "memory:write"] as const;
  const keys = await Promise.all(
    AGENTS.map((name) => api.createKey({ name, permissions: [...permissions], banks: [bank] })),
  );
  const agents = keys.map(({ key }) => createClient({ url, apiKey: key }));
  for (const [index, content] of inWritingOrder().entries()) {
    const run = Math.floor(index / TEXTS_IN_A_RUN);
    await agents[run % agents.length].remember({ banks: [bank], content, run_id: `task-${412 + run}` });
  }
  return agents;
}
