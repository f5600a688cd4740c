"use client";

import { type ComponentProps, type ReactNode, useId } from "react";
import { cn } from "./cn";
import { Input, Select, type SelectProps, Textarea } from "./input";

export interface Labelled {
  label: string;
  hint?: ReactNode;
  error?: string | null;
  className?: string;
}

export interface ControlProps {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

/** Ties a label, a hint and an error to the control that `children` renders. */
export function Field({
  label,
  hint,
  error,
  className,
  children,
}: Labelled & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {children({ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined })}
      {noteId && (
        <p
          id={noteId}
          role={error ? "alert" : undefined}
          className={cn("text-pretty text-xs", error ? "text-danger" : "text-muted")}
        >
          {error || hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  error,
  className,
  ...props
}: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field {...{ label, hint, error, className }}>{(control) => <Input {...control} {...props} />}</Field>
  );
}

export function TextareaField({
  label,
  hint,
  error,
  className,
  ...props
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, error, className }}>{(control) => <Textarea {...control} {...props} />}</Field>
  );
}

export function SelectField({ label, hint, error, className, ...props }: Labelled & SelectProps): ReactNode {
  return (
    <Field {...{ label, hint, error, className }}>{(control) => <Select {...control} {...props} />}</Field>
  );
}
