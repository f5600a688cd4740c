// Loading one user's context should cost the same however many other users there are.
import { queryOnce } from "@/lib/testing/databases";
import { option, sideBySide, target } from "./support/measure";
import { type BenchServer, withServer } from "./support/server";

const FEW = option("few", 1_000);
const MANY = option("many", 10_000);
const USER_FACTS = option("facts", 20);
const SESSION_FACTS = 5;
const ROUNDS = option("rounds", 500);

function facts(count: number, about: string): { key: string; value: string }[] {
  return Array.from({ length: count }, (_, index) => ({
    key: `topic-${index}`,
    value: `Fact ${index} about ${about}, as long as a typical sentence.`,
  }));
}

/** The first user is written through the API and the rest are copies of their rows, which takes seconds instead of minutes. */
async function addUsers({ api, databaseUrl, settle }: BenchServer, count: number): Promise<void> {
  const { bank_id } = await api.putSession({ user: "0", session: "chat" });
  await api.writeMemories({ bank: "user-0", memories: facts(USER_FACTS, "this user") });
  await api.writeMemories({ bank: bank_id, memories: facts(SESSION_FACTS, "this session") });
  await api.loadContext({ user: "0", session: "chat" });

  const copyOf = (id: string): string => `md5(${id}::text || n)::uuid`;
  const copy = (table: string, changes: string): Promise<unknown> =>
    queryOnce(
      databaseUrl,
      `insert into ${table} select copied.* from generate_series(1, ${count - 1}) n, ${table} original,
         jsonb_populate_record(original, jsonb_build_object(${changes})) copied order by n`,
    );
  await copy(
    "banks",
    `'id', ${copyOf("original.id")}, 'parent_id', ${copyOf("original.parent_id")},
    'name', case when original.parent_id is null then 'user-' else 'session-' end || n`,
  );
  for (const table of ["memories", "traces", "trace_steps"])
    await copy(table, `'bank_id', ${copyOf("original.bank_id")}, 'id', ${copyOf("original.id")}`);
  await settle();
}

function loader({ api }: BenchServer, users: number): (round: number) => Promise<void> {
  return async (round) => {
    // A prime stride visits users all over the table, so neither side is served from one warm page.
    const { user_memory, context_memory } = await api.loadContext({
      user: String((round * 7_919) % users),
      session: "chat",
    });
    if (user_memory.length !== USER_FACTS || context_memory.length !== SESSION_FACTS)
      throw new Error("A load gave the wrong facts.");
  };
}

await withServer((small) =>
  withServer(async (large) => {
    await addUsers(small, FEW);
    await addUsers(large, MANY);
    const { few, many } = await sideBySide(
      { few: loader(small, FEW), many: loader(large, MANY) },
      { rounds: ROUNDS },
    );
    console.table({ [`${FEW} users (ms)`]: few, [`${MANY} users (ms)`]: many });
    target(`median context load, ${MANY} users over ${FEW}`, many.p50 / few.p50, { atMost: 1.5 });
    target(`95th percentile, ${MANY} users over ${FEW}`, many.p95 / few.p95, { atMost: 1.5 });
  }),
);
