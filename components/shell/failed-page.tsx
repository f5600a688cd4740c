"use client";

import { type ReactNode, useEffect, useState } from "react";
import { sendRead } from "@/components/data/send-read";
import { ErrorState } from "@/components/ui/states";

const RETRY_MS = 2_000;

async function isServerAway(): Promise<boolean> {
  const reply = await sendRead("getOwnAccount", {});
  return !reply.ok && (reply.code === "unreachable" || reply.code === "database_unavailable");
}

/** It may stand in for the whole shell, so it has no stream to tell it that the server is back. */
export function FailedPage(): ReactNode {
  const [timesAway, setTimesAway] = useState(0);
  useEffect(() => {
    async function check(): Promise<void> {
      if (await isServerAway()) setTimesAway(timesAway + 1);
      else if (timesAway > 0) window.location.reload();
    }
    const timer = setTimeout(check, timesAway === 0 ? 0 : RETRY_MS);
    return () => clearTimeout(timer);
  }, [timesAway]);

  return (
    <div className="m-auto">
      <ErrorState
        error={
          timesAway > 0
            ? "The server or its database is away. This page loads by itself once it is back."
            : "Something went wrong while showing this page."
        }
        onRetry={() => window.location.reload()}
      />
    </div>
  );
}
