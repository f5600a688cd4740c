import type { ReactNode } from "react";
import { TextField } from "@/components/ui/field";

export function NameField(): ReactNode {
  return (
    <TextField label="Name" name="name" autoComplete="name" maxLength={100} hint="Shown beside your edits." />
  );
}
