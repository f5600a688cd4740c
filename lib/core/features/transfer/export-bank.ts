import { BankRef } from "@/lib/contract/schemas/common";
import { ExportOptions } from "@/lib/contract/schemas/transfer";
import { can } from "@/lib/core/kernel/access/actor";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { parseInput, repairInput } from "@/lib/core/kernel/request/parse-input";
import { WRITERS } from "./export/writers";
import { Spool } from "./input/spool";
import { transact } from "./transact";

const RULE = {
  name: "memory.export",
  permission: "memory:read",
  effect: "read",
  transaction: "snapshot",
} as const;
const ExportInput = ExportOptions.extend({ bank: BankRef });

export interface ExportedFile {
  name: string;
  mediaType: string;
  size: number;
  /** What this format cannot hold, in words. */
  leavesOut?: string;
  /** False when the caller may not read sensitive memories, so that any there are were left out. */
  includesSensitive: boolean;
  /** Read it to its end or cancel it. Either frees its room on disk. */
  stream: ReadableStream<Uint8Array>;
}

/** One snapshot of a bank. It goes to disk first, so that a slow reader never holds a database connection. */
export async function exportBank(
  cairn: Cairn,
  caller: Caller,
  sent: ExportOptions & { bank: string },
): Promise<ExportedFile> {
  const spool = await Spool.create();
  try {
    return await transact(cairn, caller, RULE, async (ctx) => {
      const input = parseInput(ExportInput, repairInput(sent, cairn.settings.limits).input);
      const inBank = await openBank(ctx, input.bank, { access: "reader" });
      const { extension, mediaType, leavesOut, write } = WRITERS[input.format];
      for await (const text of write(inBank)) await spool.append(text);
      await spool.flush();
      const includesSensitive = can(ctx.actor, "memory:sensitive");
      return {
        name: `${inBank.bank.name}.${extension}`,
        mediaType,
        leavesOut,
        size: spool.size,
        includesSensitive,
        stream: drain(spool),
      };
    });
  } catch (error) {
    await spool.close();
    throw error;
  }
}

function drain(spool: Spool): ReadableStream<Uint8Array> {
  const chunks = spool.chunks();
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const { done, value } = await chunks.next();
    if (!done) return controller.enqueue(value);
    await spool.close();
    controller.close();
  }
  return new ReadableStream({ pull, cancel: () => spool.close() }, { highWaterMark: 0 });
}
