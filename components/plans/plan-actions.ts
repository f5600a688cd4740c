import { createContext, useContext } from "react";
import { request } from "@/components/data/call";
import type { OfferUndo } from "@/components/data/undo";
import { toastError } from "@/components/ui/toast";
import type { Status } from "@/lib/contract/schemas/memory";
import type { Task } from "@/lib/contract/schemas/task";
import { shortKey } from "./task-look";

export type PlanDialog = { kind: "add-task"; parentKey?: string } | { kind: "dependencies"; key: string };

export interface PlanEdits {
  setStatus: (task: Task, status: Status) => void;
  addDependency: (key: string, dependency: string) => void;
  removeDependency: (key: string, dependency: string) => void;
  remove: (task: Task) => void;
}

/** What the graph and the outline can both do. */
export interface PlanActions extends PlanEdits {
  planKey: string;
  canWrite: boolean;
  open: (memoryId: string) => void;
  toggle: (groupKey: string) => void;
  showDialog: (dialog: PlanDialog) => void;
}

export const PlanActionsContext = createContext<PlanActions | null>(null);

export function usePlanActions(): PlanActions {
  const actions = useContext(PlanActionsContext);
  if (!actions) throw new Error("usePlanActions needs a PlanView above it.");
  return actions;
}

export function planEdits(
  bank: string,
  planKey: string,
  refresh: () => void,
  offerUndo: OfferUndo,
): PlanEdits {
  const name = (key: string): string => shortKey(key, planKey);

  function announce(change: Promise<{ requestId: string }>, message: string): void {
    change.then(({ requestId }) => offerUndo(message, { bank, requestId }), toastError).finally(refresh);
  }

  return {
    setStatus({ id, key }, status) {
      announce(request("updateMemory", { bank, id, status }), `${name(key)} is ${status}`);
    },
    addDependency(key, depends_on) {
      announce(
        request("addDependency", { bank, key, depends_on }),
        `${name(key)} now waits for ${name(depends_on)}`,
      );
    },
    removeDependency(key, depends_on) {
      announce(
        request("removeDependency", { bank, key, depends_on }),
        `${name(key)} no longer waits for ${name(depends_on)}`,
      );
    },
    remove({ key }) {
      announce(request("removeTask", { bank, key }), `Removed ${name(key)}`);
    },
  };
}
