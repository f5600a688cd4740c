import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { CallOptions } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import {
  type ExportOptions,
  type ImportEvent,
  type ImportOptions,
  type ImportProgress,
  type ImportReport,
  LEAVES_OUT_HEADER,
  SENSITIVE_HEADER,
} from "@/lib/contract/schemas/transfer";
import type { Connection } from "./connection";

export interface ImportInput extends ImportOptions {
  bank: string;
  /** The file's contents. A stream, such as `createReadStream(path)`, is sent without being held in memory. */
  data: string | Uint8Array | AsyncIterable<Uint8Array>;
}

export interface ImportCallOptions extends Pick<CallOptions, "signal" | "runId" | "idempotencyKey"> {
  onProgress?: (progress: ImportProgress) => void;
}

export interface ExportedBank {
  bytes: AsyncIterable<Uint8Array>;
  size: number | null;
  /** False when the key may not read sensitive memories, so that any there are were left out. */
  includes_sensitive: boolean;
  /** What the format cannot hold, in words. Null if it holds everything. */
  leaves_out: string | null;
}

export interface TransferMethods {
  /** All or nothing. It has no time limit and is not retried, but sending a file again makes no duplicates. */
  importFile(input: ImportInput, options?: ImportCallOptions): Promise<ImportReport>;
  exportBank(
    input: ExportOptions & { bank: string },
    options?: Pick<CallOptions, "signal">,
  ): Promise<ExportedBank>;
}

export function transferMethods(connection: Connection): TransferMethods {
  return {
    importFile: (input, options = {}) => importFile(connection, input, options),
    async exportBank({ bank, ...query }, options) {
      const { body, headers } = await connection.send(pathOf(bank, "export", query), {}, options);
      return {
        bytes: received(body, "The connection ended before the export did. Export again.", options?.signal),
        size: headers.has("content-length") ? Number(headers.get("content-length")) : null,
        includes_sensitive: headers.get(SENSITIVE_HEADER) === "true",
        leaves_out: headers.get(LEAVES_OUT_HEADER),
      };
    },
  };
}

function pathOf(bank: string, action: string, query: object): string {
  if (/^\.{0,2}$/.test(bank))
    throw new CairnError("invalid_input", 'bank is required, and cannot be "." or "..".');
  const given = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((one) => [name, String(one)]),
  );
  return `/api/v1/banks/${encodeURIComponent(bank)}/${action}?${new URLSearchParams(given)}`;
}

async function* received(
  body: Response["body"],
  whenCut: string,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  try {
    if (body) yield* body as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw signal?.aborted ? error : new CairnError("unreachable", whenCut, {}, { cause: error });
  }
}

async function importFile(
  connection: Connection,
  { bank, data, ...query }: ImportInput,
  options: ImportCallOptions,
): Promise<ImportReport> {
  let unreadable: unknown;
  async function* sent(): AsyncGenerator<Uint8Array> {
    let done = 0;
    try {
      for await (const chunk of typeof data === "string" || data instanceof Uint8Array
        ? [Buffer.from(data)]
        : data) {
        done += chunk.length;
        options.onProgress?.({ phase: "uploading", done, total: null });
        yield chunk;
      }
    } catch (error) {
      unreadable = error;
      throw error;
    }
  }

  const request = {
    method: "POST",
    headers: { accept: "application/x-ndjson", "content-type": "application/octet-stream" },
    body: Readable.toWeb(Readable.from(sent(), { objectMode: false })) as BodyInit,
    duplex: "half",
    // Under any other setting, fetch keeps a copy of the whole body in case it must send it again.
    redirect: "error",
  } as const;
  const response = await connection
    .send(pathOf(bank, "import", query), request, options)
    .catch((error: unknown) => {
      throw unreadable ?? error;
    });

  const whenCut = "The connection ended before the import did. Import again: that makes no duplicates.";
  for await (const line of createInterface(Readable.from(received(response.body, whenCut, options.signal)))) {
    const event: ImportEvent = JSON.parse(line);
    if ("error" in event) {
      const { code, error, ...details } = event;
      throw new CairnError(code, error, details);
    }
    if ("report" in event) return event.report;
    options.onProgress?.(event.progress);
  }
  throw new CairnError("unreachable", whenCut);
}
