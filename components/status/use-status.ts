import { useEffect, useState } from "react";
import { useOperation } from "@/components/data/hooks";
import type { Status } from "./figures";

const TICK_MS = 5_000;

/** Two figures grow with time alone, so they are counted on here rather than asked for again. */
function later(status: Status, seconds: number): Status {
  const { jobs, process } = status;
  return {
    ...status,
    jobs: { ...jobs, lag_seconds: jobs.lag_seconds > 0 ? jobs.lag_seconds + seconds : 0 },
    process: { ...process, uptime_seconds: process.uptime_seconds + seconds },
  };
}

export function useStatus(isCounting: boolean): {
  data: Status | undefined;
  error: Error | null;
  refetch: () => unknown;
} {
  const { data, dataUpdatedAt, error, refetch } = useOperation("getStatus", {});
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (!isCounting) return;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [isCounting]);
  return { data: data && later(data, Math.max(0, now - dataUpdatedAt) / 1000), error, refetch };
}
