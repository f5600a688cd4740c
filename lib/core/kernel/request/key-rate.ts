import { type Cairn, resource } from "../context/cairn";
import { count, tooFast } from "./throttle";

const WINDOW_MS = 60_000;
// A process takes a thousandth of the limit at a time, so most requests need no query.
const SHARES = 1_000;

/** The part of a key's allowance that this process has taken and not yet spent. */
interface Allowance {
  left: number;
  isLast: boolean;
  ends_at: Date;
  refill?: Promise<void>;
}

/** Counts one request by this key, or throws `rate_limited`. Call it outside a transaction. */
export async function checkKeyRate(cairn: Cairn, keyId: string): Promise<void> {
  const limit = cairn.settings.accounts.keyRateLimit;
  if (limit === 0) return;

  for (;;) {
    const allowance = allowanceOf(cairn, keyId);
    if (allowance.ends_at > cairn.clock()) {
      if (allowance.left > 0) {
        allowance.left -= 1;
        return;
      }
      if (allowance.isLast)
        throw tooFast(cairn, `This key may make ${limit} requests a minute.`, allowance.ends_at);
    }
    // Requests that arrive together wait for one query.
    allowance.refill ??= refill(cairn, keyId, limit, allowance).finally(() => {
      allowance.refill = undefined;
    });
    await allowance.refill;
  }
}

async function refill(cairn: Cairn, keyId: string, limit: number, allowance: Allowance): Promise<void> {
  const share = Math.ceil(limit / SHARES);
  const { used, ends_at } = await count(cairn, `key:${keyId}`, share, WINDOW_MS);
  allowance.left = Math.min(share, Math.max(0, limit - (used - share)));
  allowance.isLast = used >= limit;
  allowance.ends_at = ends_at;
}

function allowanceOf(cairn: Cairn, keyId: string): Allowance {
  const allowances = resource(cairn, "key-allowances", () => sweptMap(cairn));
  let allowance = allowances.get(keyId);
  if (!allowance) {
    allowance = { left: 0, isLast: false, ends_at: new Date(0) };
    allowances.set(keyId, allowance);
  }
  return allowance;
}

/** Forgets idle keys, so that memory follows the keys in use rather than all those ever seen. */
function sweptMap(cairn: Cairn): Map<string, Allowance> {
  const allowances = new Map<string, Allowance>();
  const timer = setInterval(() => {
    for (const [keyId, { ends_at, refill }] of allowances) {
      if (!refill && ends_at <= cairn.clock()) allowances.delete(keyId);
    }
  }, WINDOW_MS).unref();
  cairn.onClose(() => clearInterval(timer));
  return allowances;
}
