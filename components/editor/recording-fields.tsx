"use client";

import { ExternalLink, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { optionsOf } from "@/components/memory/labels";
import { Button, IconButton } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/field";
import { valueText } from "@/components/ui/format";
import { isPlainObject, type Json, type JsonObject } from "@/lib/contract/json";
import { type ResolvedRecording, resolveRecordings } from "@/lib/contract/recording";

const PROVIDERS = { youtube: "YouTube", hf_dataset: "Hugging Face data set", url: "Web address" };
const ROLES = { demonstration: "Demonstration", reference: "Reference", warning: "Warning" };

interface RecordingFieldsProps {
  recording: Json | undefined;
  onChange: (recording: Json | undefined) => void;
  readOnly: boolean;
}

export function RecordingFields({ recording, onChange, readOnly }: RecordingFieldsProps): ReactNode {
  const recordings: Json[] = Array.isArray(recording) ? recording : recording ? [recording] : [];

  function setAll(list: Json[]): void {
    // One recording that was stored bare stays bare.
    onChange(list.length > 1 || (list.length === 1 && Array.isArray(recording)) ? list : list[0]);
  }

  return (
    <>
      {recordings.map((one, index) => (
        <Recording
          key={index}
          number={index + 1}
          recording={isPlainObject(one) ? one : {}}
          onChange={(changed) => setAll(recordings.with(index, changed))}
          onRemove={() => setAll(recordings.toSpliced(index, 1))}
          readOnly={readOnly}
        />
      ))}
      {!readOnly && (
        <Button
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => setAll([...recordings, { provider: "youtube", ref: "" }])}
        >
          Add a recording
        </Button>
      )}
    </>
  );
}

/** Links come only from the resolver, which allows nothing but https. */
function resolve(recording: JsonObject): { resolved?: ResolvedRecording; problem?: string } {
  try {
    return { resolved: resolveRecordings(recording)[0] };
  } catch (error) {
    return recording.ref ? { problem: (error as Error).message } : {};
  }
}

interface RecordingProps {
  number: number;
  recording: JsonObject;
  onChange: (recording: JsonObject) => void;
  onRemove: () => void;
  readOnly: boolean;
}

function Recording({ number, recording, onChange, onRemove, readOnly }: RecordingProps): ReactNode {
  const { resolved, problem } = resolve(recording);
  const bind = (
    field: string,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: valueText(recording[field] ?? ""),
    onChange: ({ target }) => onChange({ ...recording, [field]: target.value }),
  });

  return (
    <fieldset
      aria-label={`Recording ${number}`}
      className="grid min-w-0 grid-cols-2 gap-3 rounded-lg border p-3"
    >
      <SelectField
        label="Provider"
        options={optionsOf(PROVIDERS)}
        {...bind("provider")}
        disabled={readOnly}
      />
      <SelectField label="Role" options={optionsOf(ROLES)} {...bind("role")} disabled={readOnly} />
      <TextField
        label="Id or address"
        {...bind("ref")}
        error={problem}
        readOnly={readOnly}
        className="col-span-2"
      />
      <div className="col-span-2 flex items-end gap-2">
        <TextField label="Title" {...bind("title")} readOnly={readOnly} className="flex-1" />
        {!readOnly && (
          <IconButton icon={Trash2} size="md" label={`Remove recording ${number}`} onClick={onRemove} />
        )}
      </div>
      {resolved && <RecordingLinks recording={resolved} />}
    </fieldset>
  );
}

function RecordingLinks({ recording }: { recording: ResolvedRecording }): ReactNode {
  return (
    <ul className="wrap-anywhere col-span-2 leading-6">
      <li>
        <a
          href={recording.url}
          target="_blank"
          rel="noreferrer"
          className="link inline-flex items-center gap-1"
        >
          {recording.title || "Open the recording"}
          <ExternalLink aria-hidden className="size-3 shrink-0" />
        </a>
      </li>
      {recording.segments.map(({ url, timestamp, label, comment, start, end }) => (
        <li key={`${start} ${end} ${label}`}>
          <a href={url} target="_blank" rel="noreferrer" className="link tabular-nums">
            {timestamp}
          </a>{" "}
          {label} <span className="text-muted">{comment}</span>
        </li>
      ))}
    </ul>
  );
}
