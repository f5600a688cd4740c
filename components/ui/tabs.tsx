"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export const tabClass = cn(
  "flex h-9 shrink-0 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 px-2 font-medium text-muted -outline-offset-2 hover:text-ink",
  "aria-[current=page]:border-accent aria-[current=page]:text-ink aria-selected:border-accent aria-selected:text-ink",
);

/** One of a few views of the same thing, as a link or a button. */
export const pillClass = cn(
  "flex h-7 shrink-0 items-center gap-1.5 whitespace-nowrap rounded-md px-2 font-medium text-muted text-xs hover:text-ink",
  "aria-pressed:bg-strong aria-pressed:text-ink aria-[current]:bg-strong aria-[current]:text-ink",
);

export const Tabs = Primitive.Root;

export function TabList({
  label,
  className,
  ...props
}: ComponentProps<typeof Primitive.List> & { label: string }): ReactNode {
  return (
    <Primitive.List
      aria-label={label}
      className={cn("flex shrink-0 gap-2 overflow-x-auto border-b", className)}
      {...props}
    />
  );
}

export function Tab({ className, ...props }: ComponentProps<typeof Primitive.Trigger>): ReactNode {
  return <Primitive.Trigger className={cn(tabClass, className)} {...props} />;
}

export function TabPanel({ className, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  return (
    <Primitive.Content
      className={cn("-outline-offset-2 data-[state=inactive]:hidden", className)}
      {...props}
    />
  );
}
