import type { Declaration, Input, Reply } from "@/lib/contract/declare";
import { CairnError, type ErrorBody } from "@/lib/contract/errors";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { authenticate } from "@/lib/core/kernel/request/authenticate";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { once } from "@/lib/core/kernel/request/idempotency";
import type { Operation } from "@/lib/core/kernel/request/implement";
import { beginOperation } from "@/lib/core/kernel/request/in-flight";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { checkLabel, parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import { type Admitted, authorize, bankNeedOf, withContext } from "@/lib/core/kernel/request/scope";
import { tracesStored } from "@/lib/core/recall/traces/trace-queue";
import { implementationOf } from "./operations";

/** A change held for review is committed like any result, and only then thrown. */
type Outcome = { data: object } | { held: ErrorBody };

function takesBank(declaration: Declaration): boolean {
  const field = declaration.input.shape.bank;
  return field !== undefined && field._zod.optout !== "optional";
}

function withWarnings<T extends object>(reply: T, warnings: string[]): T {
  if (warnings.length === 0) return reply;
  return { ...reply, warnings: [...warnings, ...((reply as { warnings?: string[] }).warnings ?? [])] };
}

/** Some writes record no event, such as the renewal of a claim. */
function noticeUnrecorded({ notices, pendingEvents, openedBanks }: Context): void {
  if (notices.size > 0 || pendingEvents.length > 0) return;
  for (const bank of openedBanks) notices.add({ kind: "memories", bank });
}

async function execute(
  base: Context,
  operation: Operation,
  input: Record<string, unknown>,
  prepared: unknown,
): Promise<Outcome> {
  const { declaration } = operation;
  const warnings = new Set<string>();
  const ctx: Context = { ...base, warn: (message) => void warnings.add(message) };
  const scoped = takesBank(declaration)
    ? await openBank(ctx, input.bank as string, bankNeedOf(declaration))
    : ctx;
  try {
    const data = (await operation.run(scoped, input, prepared)) as object;
    if (declaration.effect !== "read" && !input.dry_run) noticeUnrecorded(ctx);
    return { data: withWarnings(data, [...warnings]) };
  } catch (error) {
    if (error instanceof CairnError && error.code === "held_for_review")
      return { held: withWarnings(error.toJSON(), [...warnings]) };
    throw error;
  }
}

async function runAdmitted(
  cairn: Cairn,
  caller: Caller,
  request: Admitted,
  operation: Operation,
  sent: unknown,
): Promise<object> {
  const { declaration } = operation;
  const reads = declaration.effect === "read";
  authorize(request.actor, declaration);
  const repaired = repairInput(sent, cairn.settings.limits);
  const input = parseInput(declaration.input, repaired.input);
  const idempotencyKey =
    reads || !request.actor.account ? undefined : checkLabel("Idempotency-Key", caller.idempotencyKey);
  const prepared = await operation.prepare?.(cairn, input, request.actor);
  if (!operation.ignoresTraces)
    await tracesStored(cairn, takesBank(declaration) ? (input.bank as string) : undefined);

  const outcome = await withContext(
    cairn,
    { ...request, isRead: reads },
    operation.transaction ?? (reads ? "none" : "atomic"),
    (ctx) => {
      const work = (): Promise<Outcome> => execute(ctx, operation, input, prepared);
      return idempotencyKey
        ? once(ctx, { credential: caller.credential, idempotencyKey, input }, work)
        : work();
    },
  );
  if ("held" in outcome) throw new CairnError(outcome.held.code, outcome.held.error, outcome.held);
  return withWarnings(outcome.data, repaired.warnings);
}

/** The one way in: authenticate, authorize, parse, open the transaction and the bank, run, record. Throws only `CairnError`. */
export async function run<D extends Declaration>(
  cairn: Cairn,
  caller: Caller,
  declaration: D,
  input: Input<D>,
): Promise<Reply<D>> {
  const about = { operation: declaration.name, request_id: caller.requestId };
  let request: Admitted | undefined;
  const operation = implementationOf(declaration);
  const end = beginOperation(cairn);
  try {
    const actor = caller.actor ?? (await authenticate(cairn, caller.credential));
    const runId = checkLabel("run id", caller.runId);
    request = {
      actor,
      runId,
      operation: declaration.name,
      surface: caller.surface,
      requestId: caller.requestId,
      hasLeft: caller.hasLeft,
      onChanged: caller.onChanged,
    };
    return (await runAdmitted(cairn, caller, request, operation, input)) as Reply<D>;
  } catch (thrown) {
    const error = asCairnError(cairn, thrown, about);
    const { onRefusal } = operation;
    if (onRefusal && request && error.status >= 400 && error.status < 500) {
      // The caller should hear the refusal even if recording it fails.
      await withContext(cairn, request, "atomic", (ctx) => onRefusal(ctx, input, error)).catch((failure) =>
        asCairnError(cairn, failure, about),
      );
    }
    throw error;
  } finally {
    end();
  }
}
