import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";

export function FindingList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="divide-y rounded-lg border">
      {children}
    </ul>
  );
}

export function FindingRow({ actions, children }: { actions: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 basis-64 space-y-1">{children}</div>
      {actions && <div className="flex flex-wrap gap-1.5">{actions}</div>}
    </li>
  );
}

export function AllClear({ title, description }: { title: string; description: string }): ReactNode {
  return <EmptyState icon={CircleCheck} title={title} description={description} />;
}
