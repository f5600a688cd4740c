import type { Changed } from "@/lib/contract/updates";
import type { Actor } from "./actor";

export type Credential =
  | { type: "key"; token: string }
  | { type: "account"; id: string; signed_in_at?: Date | number | string }
  | { type: "anonymous" };

export type Surface =
  "dashboard" | "rest" | "mcp" | "playbooks" | "hindsight" | "mem0" | "library" | "cli" | "job";

/** What a surface knows about a request before anything has been checked. */
export interface Caller {
  credential: Credential;
  surface: Surface;
  /** Set by a surface that has already authenticated this request, so that it counts once. */
  actor?: Actor;
  /** A UUID made by the server. It ties together the request's events and log lines. */
  requestId?: string;
  runId?: string;
  idempotencyKey?: string;
  /** Whether nobody waits for the reply any more. A change that is still waiting for its turn is then dropped. */
  hasLeft?: () => boolean;
  /** Hears what the request has changed, once that is committed. */
  onChanged?: (changes: Changed[]) => void;
}
