"use client";

import { CloudOff } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { type Connection, isAway, useConnection } from "@/components/data/updates/connection";
import { TONES } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { toast } from "@/components/ui/toast";

const WILL_RETURN = "This page may be out of date, and catches up by itself.";
const WORDING: Partial<Record<Connection, [title: string, advice: string]>> = {
  server_away: ["The server is away.", WILL_RETURN],
  database_away: ["The server's database is away.", WILL_RETURN],
  stalled: ["Live updates are not coming through.", "Reload to see changes. A proxy may be buffering them."],
};

/** Another page would be the browser's own error page, which never recovers and loses what was typed. */
function holdNavigation(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.origin !== location.origin || link.pathname === location.pathname) return;
  if (link.target || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  toast("That page can open once the server is back.", { id: "away" });
}

export function ConnectionBanner(): ReactNode {
  const connection = useConnection();
  useEffect(() => {
    if (connection === "connected") toast.dismiss("signed-out");
    if (!isAway(connection)) return;
    document.addEventListener("click", holdNavigation, true);
    return () => document.removeEventListener("click", holdNavigation, true);
  }, [connection]);

  const [title, advice] = WORDING[connection] ?? [];
  if (!title) return null;
  return (
    <div role="alert" className={cn("flex shrink-0 items-start gap-2 border-b px-4 py-2", TONES.warning)}>
      <CloudOff aria-hidden className="mt-0.75 size-3.5 shrink-0" />
      <p className="text-ink">
        <span className="font-medium">{title}</span> {advice}
      </p>
    </div>
  );
}
