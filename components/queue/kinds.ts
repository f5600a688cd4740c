import {
  CirclePause,
  Copy,
  GitCompareArrows,
  Inbox,
  KeyRound,
  type LucideIcon,
  ServerCrash,
  Trash2,
} from "lucide-react";
import type { QueueKind } from "@/lib/contract/schemas/queue";

/** In the order of the queue. */
export const KINDS: Record<QueueKind, { label: string; icon: LucideIcon; color: string }> = {
  held: { label: "Held changes", icon: Inbox, color: "text-info" },
  conflict: { label: "Conflicts", icon: GitCompareArrows, color: "text-warning" },
  credential: { label: "Credentials", icon: KeyRound, color: "text-danger" },
  repeat: { label: "Repeats", icon: Copy, color: "text-violet" },
  junk: { label: "Likely junk", icon: Trash2, color: "text-muted" },
  task: { label: "Stuck tasks", icon: CirclePause, color: "text-warning" },
  job: { label: "Failed jobs", icon: ServerCrash, color: "text-danger" },
};

export const KIND_NAMES = Object.keys(KINDS) as QueueKind[];
