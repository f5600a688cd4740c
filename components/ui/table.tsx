import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** Takes plain `thead`, `tbody` and `tr`. It scrolls sideways when narrow, by keyboard too. */
export function Table({
  label,
  className,
  ...props
}: ComponentProps<"table"> & { label: string }): ReactNode {
  return (
    <section
      aria-label={`${label} table`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      className="relative shrink-0 overflow-x-auto rounded-lg border"
    >
      <table
        aria-label={label}
        className={cn("w-full text-left [&_tbody_tr:hover]:bg-subtle [&_tbody_tr]:border-t", className)}
        {...props}
      />
    </section>
  );
}

export function Th({ className, ...props }: ComponentProps<"th">): ReactNode {
  return (
    <th
      scope="col"
      className={cn("h-8 whitespace-nowrap bg-canvas px-3 font-medium text-muted text-xs", className)}
      {...props}
    />
  );
}

export function Td({ className, ...props }: ComponentProps<"td">): ReactNode {
  return <td className={cn("h-10 px-3 py-1.5", className)} {...props} />;
}

/** A row's actions stay in view while a narrow table scrolls under them. */
const PINNED = "sticky right-0 w-0 @max-3xl:shadow-[inset_1px_0_var(--color-line)]";

export function ActionsTh(): ReactNode {
  return (
    <Th className={PINNED}>
      <span className="sr-only">Actions</span>
    </Th>
  );
}

export function ActionsTd({ children }: { children: ReactNode }): ReactNode {
  return (
    <Td data-actions className={cn(PINNED, "@max-3xl:bg-surface")}>
      {children}
    </Td>
  );
}

const STACKED = cn(
  "@max-2xl:block @max-2xl:[&_tbody]:block @max-2xl:[&_thead]:hidden @max-2xl:[&_tbody_tr:first-child]:border-t-0",
  "@max-2xl:[&_tr]:relative @max-2xl:[&_tr]:flex @max-2xl:[&_tr]:flex-wrap @max-2xl:[&_tr]:items-center @max-2xl:[&_tr]:gap-x-3 @max-2xl:[&_tr]:gap-y-1.5 @max-2xl:[&_tr]:p-3",
  "@max-2xl:[&_td]:h-auto @max-2xl:[&_td]:max-w-full @max-2xl:[&_td]:p-0 @max-2xl:[&_td:first-child]:w-full @max-2xl:[&_td:first-child]:pr-8",
  "@max-2xl:[&_td[data-actions]]:absolute @max-2xl:[&_td[data-actions]]:top-2 @max-2xl:[&_td[data-actions]]:right-2 @max-2xl:[&_td[data-actions]]:w-auto @max-2xl:[&_td[data-actions]]:bg-transparent @max-2xl:[&_td[data-actions]]:shadow-none",
);

/** A table whose rows become cards where it would not fit. The first cell heads a card, and an `ActionsTd` sits in its corner. */
export function StackingTable({ className, ...props }: ComponentProps<typeof Table>): ReactNode {
  return <Table className={cn(STACKED, className)} {...props} />;
}

/** Says what a cell holds once its column's heading is gone. */
export function StackedLabel({ children }: { children: string }): ReactNode {
  return <span className="text-muted @2xl:hidden">{children}: </span>;
}
