import { CairnError } from "@/lib/contract/errors";
import { repairText } from "@/lib/contract/json";
import { isUuid } from "@/lib/contract/schemas/common";
import { isTaskTag } from "@/lib/contract/task-tags";
import { reachBank } from "@/lib/core/features/banks/reach-bank";
import { type Actor, noCredential } from "@/lib/core/kernel/access/actor";
import { type OpenedBank, userBankName } from "@/lib/core/kernel/access/bank-role";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import type { Bound } from "./tool";

export type ToolSet = "core" | "full";

/** What an endpoint's address says. */
export interface Endpoint extends Bound {
  /** The argument that names a bank, where the address does not. */
  bankArgument: "bank" | "playbook_id";
  /** Default: `full`. */
  tools?: ToolSet;
}

/** All that one request knows. Nothing outlives it, so any process can answer the next. */
export interface Connection {
  cairn: Cairn;
  caller: Caller;
  actor: Actor;
  bankArgument: Endpoint["bankArgument"];
  tools: ToolSet;
  /** `bank` is set when the address fixes it. */
  bound: Bound;
  /** The fixed bank, once it exists. */
  bank?: OpenedBank;
  /** The only bank of a key that is limited to one, or else the bound user's. */
  defaultBank?: string;
  /** Why this caller gets no further than the handshake. */
  refusal?: CairnError;
}

export async function openConnection(
  cairn: Cairn,
  caller: Caller,
  { bankArgument, tools = "full", ...bound }: Endpoint,
): Promise<Connection> {
  const actor = bind(await authenticate(cairn, caller.credential), bound);
  const connection: Connection = { cairn, caller: { ...caller, actor }, actor, bankArgument, tools, bound };
  const isById = bound.bank !== undefined && isUuid(bound.bank);
  if (actor.type === "anonymous" && !isById) throw noCredential();

  if (bound.bank === undefined) connection.defaultBank = defaultBankOf(actor);
  else {
    const reached = await reachBank(cairn, connection.caller, actor, bound.bank);
    if (reached === "missing" && isById)
      throw new CairnError("not_found", "Playbook not found. Check the bank's id in the address.");
    if (reached === "private") connection.refusal = actor.type === "anonymous" ? noCredential() : wrongKey();
    if (typeof reached === "object") connection.bank = reached;
  }
  // Any other kind of bank would require the tag of every memory.
  if (connection.bank?.kind !== "project" || !isTaskTag(`branch:${bound.branch ?? ""}`))
    bound.branch = undefined;
  bound.user ??= actor.key?.user ?? userOf(connection);
  return connection;
}

/** A fixed bank with no user named needs no binding, since the tools then reach only that bank and its user. */
function bind(actor: Actor, { bank, session, user = actor.key?.user ?? undefined }: Bound): Actor {
  if (user === undefined && (session === undefined || bank !== undefined)) return actor;
  return { ...actor, binding: { user: user && repairText(user), session: session && repairText(session) } };
}

function wrongKey(): CairnError {
  return new CairnError("forbidden", "API key does not match playbook. Use a key that reaches this bank.");
}

function defaultBankOf({ key, binding }: Actor): string | undefined {
  if (!key?.user && key?.banks?.length === 1) return key.banks[0];
  return binding?.user ? userBankName(binding.user) : undefined;
}

/** A user is named within the caller's own account, so another owner's user bank binds nobody. */
function userOf({ bank, bound }: Connection): string | undefined {
  if (bank && bank.role !== "owner") return undefined;
  const name = bank?.name ?? bound.bank;
  const prefix = userBankName("");
  return name?.startsWith(prefix) ? name.slice(prefix.length) : undefined;
}
