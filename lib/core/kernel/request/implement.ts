import type { Declaration, Output, ParsedInput } from "@/lib/contract/declare";
import type { CairnError } from "@/lib/contract/errors";
import type { Actor } from "../access/actor";
import type { Cairn } from "../context/cairn";
import type { BankContext, Context } from "../context/context";
import type { TransactionMode } from "./transaction";

/** An operation whose input requires `bank` gets that bank, already authorized. */
export type ContextFor<D extends Declaration> =
  ParsedInput<D> extends { bank: string } ? BankContext : Context;

export interface Steps<D extends Declaration, Prepared> {
  /** Default: `atomic`, or `none` when the declaration's effect is `read`. */
  transaction?: TransactionMode;
  /** It reads no trace or use count, so it need not wait for those of the recalls just before it. */
  ignoresTraces?: boolean;
  /** Slow work, such as a model call or a password hash. It runs before the transaction opens. */
  prepare?(cairn: Cairn, input: ParsedInput<D>, actor: Actor): Promise<Prepared>;
  /** Records a refusal, in a transaction of its own after the rollback. The input may be anything. */
  onRefusal?(ctx: Context, input: unknown, error: CairnError): Promise<void>;
}

export interface Operation<D extends Declaration = Declaration, Prepared = unknown>
  extends Steps<D, Prepared> {
  declaration: D;
  run(ctx: ContextFor<D>, input: ParsedInput<D>, prepared: Prepared): Promise<Output<D>>;
}

export function implement<D extends Declaration, Prepared = undefined>(
  declaration: D,
  run: (ctx: ContextFor<D>, input: ParsedInput<D>, prepared: Prepared) => Promise<Output<D>>,
  steps: Steps<D, Prepared> = {},
): Operation<D, Prepared> {
  return { declaration, run, ...steps };
}
