"use client";

import { type ChangeEvent, type ReactNode, useId } from "react";
import { useOperation } from "@/components/data/hooks";
import type { MemoryForm } from "@/components/data/memory-form";
import {
  FIELD_LABELS,
  optionsOf,
  RETENTION_LABELS,
  STATUS_LABELS,
  TIER_LABELS,
  TYPE_LABELS,
} from "@/components/memory/labels";
import { lineOf } from "@/components/memory/title";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextareaField, TextField } from "@/components/ui/field";
import { Switch } from "@/components/ui/switch";
import { TagInput } from "@/components/ui/tag-input";
import { useDebounced } from "@/components/ui/use-debounced";
import type { FormProps } from "./form";
import { MetadataFields } from "./metadata-fields";

type TextualField = Exclude<keyof MemoryForm, "value" | "tags" | "is_locked" | "is_sensitive">;

interface Bound {
  label: string;
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>) => void;
}

const pair = "grid grid-cols-2 gap-3";
const times = "grid gap-3 min-[26rem]:grid-cols-2";
const growing =
  "[&_textarea]:field-sizing-content [&_textarea]:max-h-40 [&_textarea]:min-h-8 [&_textarea]:resize-none";
const LATEST_TIME = "9999-12-31T00:00:00";

/** Every field but the key and the value. */
export function MemoryFields({
  bank,
  isNote,
  ...props
}: FormProps & { bank: string; isNote?: boolean }): ReactNode {
  const { form, edit, readOnly } = props;

  function bind(field: TextualField): Bound {
    return {
      label: FIELD_LABELS[field],
      value: form[field] ?? "",
      onChange: ({ target }) => edit({ [field]: field === "status" ? target.value || null : target.value }),
    };
  }
  const text = (field: TextualField): Bound & { readOnly: boolean } => ({ ...bind(field), readOnly });
  const choice = (field: TextualField): Bound & { disabled: boolean } => ({
    ...bind(field),
    disabled: readOnly,
  });

  return (
    <>
      <TextareaField {...text("summary")} rows={1} className={growing} />
      <TagInput label="Tags" value={form.tags} onChange={(tags) => edit({ tags })} disabled={readOnly} />
      <div className={pair}>
        <SelectField {...choice("tier")} options={optionsOf(TIER_LABELS)} />
        <TextField {...text("priority")} type="number" min={1} max={100} required />
      </div>
      <div className={times}>
        <TextField
          {...text("memory_at")}
          type="datetime-local"
          step={1}
          max={LATEST_TIME}
          hint={`Local time, ${Intl.DateTimeFormat().resolvedOptions().timeZone}`}
        />
        <TextField
          {...text("expires_at")}
          type="datetime-local"
          step={1}
          max={LATEST_TIME}
          hint={form.expires_at ? "It is deleted then" : "Never, unless set"}
        />
      </div>
      <div className={pair}>
        <Switch
          label="Locked"
          hint="Agents' changes wait for review"
          checked={form.is_locked}
          onCheckedChange={(is_locked) => edit({ is_locked })}
          disabled={readOnly}
        />
        <Switch
          label="Sensitive"
          hint="Hidden from most API keys"
          checked={form.is_sensitive}
          onCheckedChange={(is_sensitive) => edit({ is_sensitive })}
          disabled={readOnly}
        />
      </div>
      <div className="-mx-4 -mb-4 divide-y border-t">
        <Disclosure
          title="More fields"
          defaultOpen={Boolean(form.description || form.parent_key || form.status)}
        >
          <TextareaField {...text("description")} rows={1} className={growing} />
          <div className={pair}>
            <SelectField {...choice("memory_type")} options={optionsOf(TYPE_LABELS)} />
            <SelectField
              {...choice("status")}
              options={[{ value: "", label: "None" }, ...optionsOf(STATUS_LABELS)]}
            />
            <ParentField bank={bank} {...text("parent_key")} />
            <SelectField {...choice("retention_policy")} options={optionsOf(RETENTION_LABELS)} />
            <TextField {...text("document_id")} />
            <TextField {...text("run_id")} />
            <TextField {...text("source_task_id")} />
          </div>
        </Disclosure>
        <MetadataFields {...props} readOnly={readOnly || Boolean(isNote)} />
      </div>
    </>
  );
}

function ParentField({ bank, ...props }: Bound & { bank: string; readOnly: boolean }): ReactNode {
  const listId = useId();
  const search = useDebounced(props.value);
  const suggestions = useOperation("previewMemories", search ? { bank, search, limit: 8 } : null).data
    ?.memories;
  return (
    <>
      <TextField {...props} list={listId} autoComplete="off" />
      <datalist id={listId}>
        {suggestions?.map((memory) => (
          <option key={memory.id} value={memory.key} label={lineOf(memory)} />
        ))}
      </datalist>
    </>
  );
}
