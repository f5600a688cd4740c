import { createContext, useContext } from "react";
import { OperationError, request } from "@/components/data/call";
import type { OfferUndo } from "@/components/data/undo";
import { toast, toastError } from "@/components/ui/toast";
import type { Task } from "@/lib/contract/schemas/task";
import type { WayOut } from "./obstacle-wording";
import { quotedNameOf } from "./task-look";

export type PlanDialog =
  { kind: "add-task"; parent?: Task } | { kind: "dependencies" | "rename"; key: string };

export interface PlanEdits {
  /** Changes a task or the plan, and says `message` once that is done. */
  change: (memory: { id: string }, fields: WayOut["change"], message: string) => void;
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

/** The server names the tasks of a cycle by their keys. A person needs only the dependency that closed it. */
export function explainRefusal(error: Error): string {
  const isCycle =
    error instanceof OperationError && error.code === "invalid_input" && /cycle/.test(error.message);
  return isCycle ? "These tasks would wait for each other, so none of them could start." : error.message;
}

/** `taskAt` gives a task as it stands when the edit is made. */
export function planEdits(
  bank: string,
  taskAt: (key: string) => Task | undefined,
  refresh: () => void,
  offerUndo: OfferUndo,
): PlanEdits {
  const name = (key: string): string => quotedNameOf(taskAt(key) ?? { key, description: null });

  function announce(change: Promise<{ requestId: string }>, message: string): void {
    change
      .then(
        ({ requestId }) => offerUndo(message, { bank, requestId }),
        (error: Error) => toastError(explainRefusal(error)),
      )
      .finally(refresh);
  }

  return {
    change({ id }, fields, message) {
      announce(request("updateMemory", { bank, id, ...fields }), message);
    },
    addDependency(key, depends_on) {
      if (taskAt(key)?.depends_on.includes(depends_on))
        toast(`${name(key)} already waits for ${name(depends_on)}`);
      else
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
