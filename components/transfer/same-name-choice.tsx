import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/field";
import type { ImportOptions, ImportReport } from "@/lib/contract/schemas/transfer";

type Choice = ImportOptions["same_name"];

interface SameNameChoiceProps {
  files: ImportReport["same_name"];
  /** Unset until the person chooses, and then the preview's own choice is shown. */
  value: Choice;
  onChange: (choice: Choice) => void;
}

export function SameNameChoice({ files, value, onChange }: SameNameChoiceProps): ReactNode {
  const made = [...new Set(files.map(({ choice }) => choice))];
  const shown = value ?? (made.length === 1 ? made[0] : undefined);
  const beside = files.find(({ choice }) => choice === "beside");
  return (
    <SelectField
      label="A file of this name was imported before"
      hint={
        beside
          ? `${beside.file} goes in as ${beside.document_id}.`
          : "Sections that it no longer has are archived."
      }
      value={shown ?? ""}
      onChange={(event) => onChange((event.target.value || undefined) as Choice)}
      options={[
        ...(shown ? [] : [{ value: "", label: "Decide for each file" }]),
        { value: "replace", label: "This is a new version of it" },
        { value: "beside", label: "This is another file: keep both" },
      ]}
    />
  );
}
