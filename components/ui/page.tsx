import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/**
 * The scrolling body of a page. A narrow one starts at the same edge as the others, so headings stay put.
 * A page that scrolls parts of itself uses `flex min-h-0 flex-1` instead.
 */
export function Page({
  width = "normal",
  className,
  children,
}: {
  width?: "narrow" | "normal";
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      data-page
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      className="@container relative min-h-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      <div
        className={cn(
          "mx-auto flex max-w-6xl flex-col gap-6 p-4 sm:p-6",
          width === "narrow" && "*:max-w-3xl",
          className,
        )}
      >
        {children}
      </div>
    </div>
  );
}

interface Heading {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function PageHeader({ title, description, actions }: Heading): ReactNode {
  return (
    <div className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0 flex-1 basis-64 space-y-0.5">
        <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h1>
        {description && <p className="max-w-3xl text-pretty text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

export function Section({
  title,
  description,
  actions,
  className,
  children,
}: Heading & { className?: string; children?: ReactNode }): ReactNode {
  return (
    <section className={cn("flex min-w-0 flex-col gap-3", className)}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <div className="min-w-0">
          <h2 className="wrap-anywhere font-semibold">{title}</h2>
          {description && <p className="max-w-3xl text-pretty text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={cn("min-w-0 rounded-lg border bg-surface p-4", className)} {...props} />;
}

export function Stat({
  label,
  value,
  hint,
}: {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
}): ReactNode {
  return (
    <Card className="px-4 py-3">
      <p className="text-muted text-xs">{label}</p>
      <p className="mt-0.5 font-semibold text-xl tracking-tight">{value}</p>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </Card>
  );
}

/** Label and value pairs. */
export function Details({ items }: { items: readonly { label: string; value: ReactNode }[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1.5">
      {items.map(({ label, value }) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
