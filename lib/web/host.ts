import type { Result } from "@/lib/contract/errors";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import type { AuthHost } from "@/lib/web/auth/auth-host";

export type { Caller };

/** The running core, as the dashboard sees it. */
export interface Host {
  perform(caller: Caller, operation: string, input: unknown): Promise<Result<unknown>>;
  /** What is read after this call is current up to the turn that it gives. */
  lastTurn(): Promise<number>;
  auth: AuthHost;
  limits: Limits;
}

// Next bundles its own copy of each module, so the two sides meet at a global.
const HOST = Symbol.for("cairn.host");
const globals = globalThis as { [HOST]?: Host };

export function provideHost(provided: Host): void {
  globals[HOST] = provided;
}

export function host(): Host {
  const provided = globals[HOST];
  if (!provided)
    throw new Error("The dashboard runs inside Cairn's server. Start it with `npm start` or `npm run dev`.");
  return provided;
}
