import { createHash } from "node:crypto";
import { CairnError } from "@/lib/contract/errors";
import { BankName, BankRef, isUuid } from "@/lib/contract/schemas/common";
import { ImportOptions, type ImportProgress, type ImportReport } from "@/lib/contract/schemas/transfer";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { once } from "@/lib/core/kernel/request/idempotency";
import { bankNotFound, findBank, mayCreateBank } from "@/lib/core/kernel/request/open-bank";
import { checkLabel, parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { applyStage } from "./import/apply-stage";
import { checkUpload, importTooLarge } from "./import/check-upload";
import { IMPORT_OPERATION } from "./import/records";
import { Stage } from "./import/stage";
import { Tally } from "./import/tally";
import { type Spool, withSpools } from "./input/spool";
import { Reading } from "./reading";
import { transact } from "./transact";

const RULE = { name: IMPORT_OPERATION, permission: "memory:write", effect: "write" } as const;
const ImportInput = ImportOptions.extend({ bank: BankRef });

export interface Upload {
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** As its sender declares it, so that too large a file is refused before it is sent. */
  size?: number;
  signal?: AbortSignal;
  onProgress?: (progress: ImportProgress) => void;
}

/** Thrown to roll back a dry run, which is the real import up to its commit. */
class DryRunEnd extends CairnError {
  constructor(readonly report: ImportReport) {
    super("conflict", "The dry run was rolled back.");
  }
}

/**
 * Imports a file, all or nothing. It is received and checked on disk first, so that neither a slow sender nor a bad
 * record holds the database. The request's id, which its events carry, is the import's id.
 */
export async function importFile(
  cairn: Cairn,
  caller: Caller,
  input: ImportOptions & { bank: string },
  upload: Upload,
): Promise<ImportReport> {
  const { limits } = cairn.settings;
  const { bank, ...options } = await transact(cairn, caller, { ...RULE, transaction: "none" }, (ctx) =>
    admit(ctx, input),
  );
  const idempotencyKey = options.dry_run ? undefined : checkLabel("Idempotency-Key", caller.idempotencyKey);
  function onProgress(progress: ImportProgress): void {
    if (upload.signal?.aborted)
      throw new CairnError("invalid_input", "The import was cancelled. Nothing was imported.");
    upload.onProgress?.(progress);
  }

  return withSpools(async (newSpool) => {
    const reading = new Reading(options);
    const stage = await Stage.create(reading, newSpool);
    const file = await newSpool();
    const sha256 = await receive(upload, file, limits);
    await checkUpload(file, {
      reading,
      stage,
      limits,
      scratch: await newSpool(),
      onProgress,
    });

    const tally = new Tally(reading);
    let done = 0;
    function onWritten(count: number): void {
      done += count;
      onProgress({ phase: "writing", done, total: stage.count });
    }
    onWritten(0);
    async function write(ctx: Context): Promise<ImportReport> {
      await applyStage(ctx, bank, stage, tally, onWritten);
      if (options.dry_run) throw new DryRunEnd(tally.report(null));
      return tally.report(ctx.requestId);
    }
    const request = {
      credential: caller.credential,
      input: { bank, ...options, sha256 },
      quotesAnything: true,
    };
    return transact(cairn, caller, RULE, (ctx) =>
      idempotencyKey ? once(ctx, { ...request, idempotencyKey }, () => write(ctx)) : write(ctx),
    );
  }).catch((error: unknown) => {
    if (error instanceof CairnError && "report" in error) return (error as DryRunEnd).report;
    throw asCairnError(cairn, error, { operation: RULE.name, request_id: caller.requestId });
  });
}

/** Refuses a caller who could not write here before their upload takes any room. */
async function admit(ctx: Context, sent: unknown): Promise<ImportOptions & { bank: string }> {
  const input = parseInput(ImportInput, repairInput(sent, ctx.cairn.settings.limits).input);
  if (await findBank(ctx, input.bank, { access: "writer", lock: false })) return input;
  if (isUuid(input.bank) || !mayCreateBank(ctx.actor, input.bank)) throw bankNotFound(input.bank);
  parseInput(ImportInput.extend({ bank: BankName }), input);
  return input;
}

/** Gives the digest of the file, by which a repeat of the request is known. */
async function receive({ bytes, size = 0 }: Upload, spool: Spool, limits: Limits): Promise<string> {
  const hash = createHash("sha256");
  if (size > limits.importBytes) throw importTooLarge("The file is", limits);
  for await (const chunk of wholly(bytes)) {
    if (spool.size + chunk.length > limits.importBytes) throw importTooLarge("The file is", limits);
    hash.update(chunk);
    await spool.append(chunk);
  }
  return hash.digest("hex");
}

async function* wholly(bytes: Upload["bytes"]): AsyncGenerator<Uint8Array> {
  try {
    yield* bytes;
  } catch {
    throw new CairnError("invalid_input", "The upload ended before the file did. Send it again.");
  }
}
