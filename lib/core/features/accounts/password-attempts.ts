import { like } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Db } from "@/lib/core/kernel/context/context";
import { count, digest, pruneCounts, tooFast, uncount } from "@/lib/core/kernel/request/throttle";
import { throttles } from "@/lib/db/schema/throttles";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

export interface Attempt {
  email: string;
  /** Where it came from, usually a network address. */
  source: string;
}

interface Limit {
  subject: string;
  failures: number;
  windowMs: number;
}

function ofEmail(email: string): string {
  return `password:${digest(email)}`;
}

// One source runs out long before the email's own limit does, so it cannot lock the owner out from elsewhere.
function limitsOn({ email, source }: Attempt): Limit[] {
  return [
    { subject: `source:${digest(source)}`, failures: 300, windowMs: HOUR_MS },
    { subject: `${ofEmail(email)}:${digest(source)}:minute`, failures: 8, windowMs: MINUTE_MS },
    { subject: `${ofEmail(email)}:${digest(source)}:hour`, failures: 30, windowMs: HOUR_MS },
    { subject: ofEmail(email), failures: 150, windowMs: HOUR_MS },
  ];
}

/**
 * Runs a password check unless there have been too many wrong ones. The attempt is counted first and
 * given back if it was right, so guesses sent together cannot slip past the limit.
 */
export async function throttled(
  cairn: Cairn,
  attempt: Attempt,
  check: () => Promise<boolean>,
): Promise<boolean> {
  const counted: string[] = [];
  const giveBack = async (): Promise<void> => {
    for (const subject of counted) await uncount(cairn, subject);
  };

  for (const { subject, failures, windowMs } of limitsOn(attempt)) {
    const { used, ends_at } = await count(cairn, subject, 1, windowMs);
    counted.push(subject);
    if (used > failures) {
      await giveBack();
      throw tooFast(cairn, "Too many wrong passwords.", ends_at);
    }
  }
  const isRight = await check();
  await (isRight ? giveBack() : pruneCounts(cairn));
  return isRight;
}

/** Lets someone who was locked out sign in as soon as they have a new password. */
export async function forgiveAttempts(db: Db, email: string): Promise<void> {
  await db.delete(throttles).where(like(throttles.subject, `${ofEmail(email)}%`));
}
