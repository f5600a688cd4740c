import { and, lt, ne } from "drizzle-orm";
import { sweeps } from "@/lib/db/schema/retention";
import { proposals } from "@/lib/db/schema/review";
import { pruneIdempotency } from "../request/idempotency";
import { queueOf } from "./boss";
import { definePeriodicJob } from "./define";

const LOG_MS = 90 * 24 * 3_600_000;

export const upkeep = definePeriodicJob({
  name: "upkeep",
  label: "Prune old logs",
  everySeconds: 900,
  async run(cairn) {
    const { db } = cairn.database;
    const cutoff = new Date(cairn.clock().getTime() - LOG_MS);
    await pruneIdempotency(cairn);
    await db.delete(sweeps).where(lt(sweeps.at, cutoff));
    // A note's row is what remembers that a person settled it.
    await db.delete(proposals).where(and(lt(proposals.decided_at, cutoff), ne(proposals.action, "note")));
    await queueOf(cairn).boss.maintain();
  },
});
