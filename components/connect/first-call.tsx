"use client";

import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/components/data/hooks";
import { Notice } from "@/components/ui/states";

/** Waits for the key with this id to be used, or for any of the account's keys if there is no id. */
export function FirstCall({ keyId }: { keyId?: string }): ReactNode {
  const [caller, setCaller] = useState<string>();
  const { data, isFetchedAfterMount } = useOperation("listKeys", {});
  // Compared with what the server said at first, not with the browser's clock, which may be wrong.
  const [usesBefore, setUsesBefore] = useState<Map<string, string | null>>();
  if (data && isFetchedAfterMount && !usesBefore)
    setUsesBefore(new Map(data.keys.map((key) => [key.id, key.last_used_at])));

  const used = data?.keys.find(({ id, last_used_at }) => {
    if (last_used_at === null) return false;
    return keyId ? id === keyId : usesBefore !== undefined && usesBefore.get(id) !== last_used_at;
  });
  if (used && !caller) setCaller(used.name);

  if (caller) {
    return (
      <Notice tone="success" title="Connected">
        A call arrived with the key “{caller}”. Try: “Remember that we deploy on Tuesdays.”
      </Notice>
    );
  }
  return (
    <p
      role="status"
      className="flex items-center gap-2 rounded-lg border border-dashed px-3 py-2.5 text-muted"
    >
      <LoaderCircle aria-hidden className="size-3.5 shrink-0 motion-safe:animate-spin" />
      Waiting for the first call. Start or reload the client.
    </p>
  );
}
