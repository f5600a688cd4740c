import { useEffect, useRef, useState } from "react";
import { call } from "@/components/data/call";
import { toastError } from "@/components/ui/toast";
import type { CheckResult, ExpectedMemories } from "@/lib/contract/schemas/check";
import type { Budget } from "@/lib/contract/schemas/recall";

/** Short calls keep the rest of the dashboard responsive, and show progress. */
const CHECKS_PER_CALL = 20;

interface Scoring {
  /** The results so far, or null before it starts. */
  results: CheckResult[] | null;
  memories: ExpectedMemories;
  isRunning: boolean;
  start: (settings: { k: number; budget: Budget }) => Promise<void>;
  clear: () => void;
}

export function useScoring(bank: string): Scoring {
  const [results, setResults] = useState<CheckResult[] | null>(null);
  const [memories, setMemories] = useState<ExpectedMemories>([]);
  const [isRunning, setRunning] = useState(false);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  function clear(): void {
    running.current?.abort();
    setResults(null);
    setRunning(false);
  }

  async function start(settings: { k: number; budget: Budget }): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setResults([]);
    setMemories([]);
    setRunning(true);
    try {
      let cursor: string | undefined;
      do {
        const page = await call("runChecks", { bank, ...settings, cursor, limit: CHECKS_PER_CALL });
        if (signal.aborted) return;
        setResults((earlier) => [...(earlier ?? []), ...page.results]);
        setMemories((earlier) => [...earlier, ...page.memories]);
        cursor = page.next_cursor ?? undefined;
      } while (cursor);
      setRunning(false);
    } catch (error) {
      if (signal.aborted) return;
      toastError(error);
      clear();
    }
  }

  return { results, memories, isRunning, start, clear };
}
