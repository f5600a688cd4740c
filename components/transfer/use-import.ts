import { useCallback, useEffect, useRef, useState } from "react";
import { useRefresh } from "@/components/data/hooks";
import type {
  ImportColumn,
  ImportOptions,
  ImportProgress,
  ImportReport,
} from "@/lib/contract/schemas/transfer";
import { type ImportFailure, upload } from "./upload";

export type ImportState =
  | { step: "running"; isPreview: boolean; progress: ImportProgress }
  | { step: "reported"; report: ImportReport }
  | { step: "failed"; isPreview: boolean; failure: ImportFailure };

const STARTING: ImportProgress = { phase: "uploading", done: 0, total: null };

interface Import {
  state: ImportState;
  /** As last read. They stay in view while a changed mapping is previewed. */
  columns: ImportColumn[];
  preview: () => void;
  apply: () => void;
}

/** Previews the file whenever the options change, and imports it on `apply`. Unmounting cancels either. */
export function useImport(bank: string, file: File, options: ImportOptions): Import {
  const [state, setState] = useState<ImportState>({ step: "running", isPreview: true, progress: STARTING });
  const [columns, setColumns] = useState<ImportColumn[]>([]);
  const running = useRef<AbortController>(null);
  const refresh = useRefresh();

  const run = useCallback(
    async (isPreview: boolean): Promise<void> => {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      const onProgress = (progress: ImportProgress): void =>
        setState({ step: "running", isPreview, progress });
      onProgress(STARTING);
      try {
        const report = await upload({
          bank,
          file,
          options: { ...options, dry_run: isPreview },
          signal,
          onProgress,
        });
        setState({ step: "reported", report });
        setColumns(report.columns);
      } catch (error) {
        if (signal.aborted) return;
        const failure = error as ImportFailure;
        setState({ step: "failed", isPreview, failure });
        if (failure.columns) setColumns(failure.columns);
        else if (failure.isAboutFile && !options.columns) setColumns([]);
      }
    },
    [bank, file, options],
  );

  useEffect(() => {
    void run(true);
    return () => running.current?.abort();
  }, [run]);

  return {
    state,
    columns,
    preview: () => void run(true),
    apply: () => void run(false).then(() => refresh()),
  };
}
