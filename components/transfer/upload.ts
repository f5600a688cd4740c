import type { ErrorCode } from "@/lib/contract/errors";
import type {
  ImportColumn,
  ImportEvent,
  ImportOptions,
  ImportProgress,
  ImportReport,
} from "@/lib/contract/schemas/transfer";

interface Upload {
  bank: string;
  file: File;
  options: ImportOptions;
  signal: AbortSignal;
  onProgress: (progress: ImportProgress) => void;
}

const CUT_OFF =
  "The server did not answer, or the connection was lost. Check it and try again: importing twice makes no duplicates.";

export class ImportFailure extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode,
    /** The file's columns, if it was read far enough to know them. */
    readonly columns?: ImportColumn[],
  ) {
    super(message);
  }

  /** Otherwise the file may be fine, and trying again can work. */
  get isAboutFile(): boolean {
    return this.code === "invalid_input" || this.code === "too_large";
  }
}

/** XMLHttpRequest, because fetch cannot tell how far an upload has come. */
export function upload({ bank, file, options, signal, onProgress }: Upload): Promise<ImportReport> {
  const given = Object.entries({ ...options, file_name: file.name }).filter(([, value]) => value);
  const query = new URLSearchParams(
    given.flatMap(([name, value]) => [value].flat().map((one) => [name, String(one)])),
  );
  const request = new XMLHttpRequest();
  request.open("POST", `/api/v1/banks/${encodeURIComponent(bank)}/import?${query}`);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.setRequestHeader("Content-Type", "application/octet-stream");
  request.upload.onprogress = ({ loaded }) =>
    onProgress({ phase: "uploading", done: loaded, total: file.size });
  request.onprogress = () => {
    const event = lastEvent(request.responseText);
    if (event && "progress" in event) onProgress(event.progress);
  };
  signal.addEventListener("abort", () => request.abort());

  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const event = lastEvent(request.responseText);
      if (event && "report" in event) resolve(event.report);
      else if (event && "error" in event) reject(new ImportFailure(event.error, event.code, event.columns));
      else reject(new ImportFailure(CUT_OFF, "unreachable"));
    };
    request.send(file);
  });
}

function lastEvent(received: string): ImportEvent | undefined {
  try {
    const event = JSON.parse(received.trimEnd().split("\n").at(-1) ?? "");
    return typeof event === "object" && event !== null ? event : undefined;
  } catch {
    return undefined; // Half a line so far, or a proxy's error page.
  }
}
