import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { SelectField } from "@/components/ui/field";
import { FORMAT_LABELS } from "@/lib/contract/import-wording";
import type { ImportOptions } from "@/lib/contract/schemas/transfer";

const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
];

interface ImportSettingsProps {
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
  /** Shown unfolded, as when the file was refused and one of these may settle it. */
  open: boolean;
}

export function ImportSettings({ options, onChange, open }: ImportSettingsProps): ReactNode {
  const { default_time_zone: ownZone = "UTC", columns: _columns, same_name: _sameName, ...changed } = options;
  const zones = [...new Set([ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  const selects = [
    { name: "format", label: "Format", unset: "Detect", choices: Object.entries(FORMAT_LABELS) },
    { name: "encoding", label: "Encoding", unset: "Detect", choices: ENCODINGS.map((name) => [name, name]) },
    {
      name: "date_order",
      label: "Date order",
      unset: "Only when clear",
      choices: [
        ["dmy", "Day first (dmy)"],
        ["mdy", "Month first (mdy)"],
      ],
    },
  ] as const;

  return (
    <details className="group" open={open || Object.keys(changed).length > 0}>
      <summary className="flex w-fit items-center gap-1.5 rounded-sm pr-1 font-medium">
        <ChevronRight aria-hidden className="size-3.5 text-muted group-open:rotate-90" />
        Options
        <span className="font-normal text-muted group-open:hidden">{`· ${options.time_zone ?? ownZone} time`}</span>
      </summary>
      <div className="mt-3 grid gap-3 sm:grid-cols-2">
        {/* Another format or encoding gives other columns, so it drops what was chosen for these. */}
        {selects.map(({ name, label, unset, choices }) => (
          <SelectField
            key={name}
            label={label}
            value={options[name] ?? ""}
            onChange={(event) =>
              onChange({
                ...options,
                ...(name !== "date_order" && { columns: undefined }),
                [name]: event.target.value || undefined,
              })
            }
            options={[
              { value: "", label: unset },
              ...choices.map(([value = "", text = ""]) => ({ value, label: text })),
            ]}
          />
        ))}
        <SelectField
          label="Time zone"
          hint="For times that name none."
          options={zones}
          value={options.time_zone ?? ownZone}
          onChange={({ target: { value } }) =>
            onChange({ ...options, time_zone: value === ownZone ? undefined : value })
          }
        />
        <Checkbox
          label="Keep existing memories"
          hint="Skip a record whose key is already in the bank."
          checked={options.keep_existing ?? false}
          onCheckedChange={(checked) => onChange({ ...options, keep_existing: checked })}
        />
        <Checkbox
          label="Put everything in this bank"
          hint="Otherwise Mem0's users each get their own."
          checked={options.single_bank ?? false}
          onCheckedChange={(checked) => onChange({ ...options, single_bank: checked })}
        />
      </div>
    </details>
  );
}
