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
  return <Td className={cn(PINNED, "@max-3xl:bg-surface")}>{children}</Td>;
}
