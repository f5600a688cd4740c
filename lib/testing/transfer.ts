import type { ExportFormat, ImportOptions, ImportReport } from "@/lib/contract/schemas/transfer";
import { exportBank } from "@/lib/core/features/transfer/export-bank";
import { importFile } from "@/lib/core/features/transfer/import-file";
import type { Credential } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";

export interface TransferClient {
  load(data: string | Uint8Array, options?: ImportOptions & { bank?: string }): Promise<ImportReport>;
  dump(format?: ExportFormat, bank?: string): Promise<string>;
}

/** Import and export for tests, in `bank` unless a call names another. */
export function transferClient(cairn: Cairn, credential: Credential, defaultBank: string): TransferClient {
  const caller = { credential, surface: "library" } as const;
  return {
    load: (data, options) =>
      importFile(cairn, caller, { bank: defaultBank, ...options }, { bytes: [Buffer.from(data)] }),
    dump: async (format, bank = defaultBank) =>
      new Response((await exportBank(cairn, caller, { bank, format })).stream).text(),
  };
}
