import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export const controlClass = cn(
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink text-sm",
  "focus-visible:-outline-offset-1 disabled:bg-subtle disabled:text-muted aria-invalid:border-danger",
);

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  // A browser draws an empty time's mm/dd/yyyy as if it were a value.
  const isEmptyTime = props.type === "datetime-local" && props.value === "";
  return (
    <input className={cn(controlClass, "h-8", isEmptyTime && "not-focus:text-muted", className)} {...props} />
  );
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={cn(controlClass, "block py-1.5", className)} {...props} />;
}

export function SearchInput({
  label,
  className,
  ...props
}: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <div className={cn("relative", className)}>
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...props} />
    </div>
  );
}

export type SelectOption = string | { value: string; label: string };
export type SelectProps = ComponentProps<"select"> & { options?: readonly SelectOption[] };

/** The browser's own select, which phones and screen readers already know. */
export function Select({ options = [], className, children, ...props }: SelectProps): ReactNode {
  return (
    <div className={cn("relative", className)}>
      <select className={cn(controlClass, "h-8 appearance-none truncate pr-7")} {...props}>
        {children}
        {options.map((option) => {
          const { value, label } = typeof option === "string" ? { value: option, label: option } : option;
          return (
            <option key={value} value={value}>
              {label}
            </option>
          );
        })}
      </select>
      <ChevronDown
        aria-hidden
        className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted"
      />
    </div>
  );
}
