"use client";

import { type ReactNode, useMemo } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/field";
import { valueText } from "@/components/ui/format";
import { isPlainObject, type Json, type JsonObject } from "@/lib/contract/json";
import { CodeField } from "./code-field";
import { type FormProps, tryJson } from "./form";
import { RecordingFields } from "./recording-fields";

const EPISODE_PARTS = { location: "Location", task: "Task", outcome: "Outcome" };

/** The episode and the recordings are parts of the metadata, so all three views edit the same text. */
export function MetadataFields({ form, edit, readOnly }: FormProps): ReactNode {
  const parsed = useMemo(() => tryJson(form.metadata.trim() || "{}"), [form.metadata]);
  const metadata = isPlainObject(parsed) ? parsed : undefined;
  const { episode, recording, ...others } = metadata ?? {};

  function setPart(name: string, part: Json | undefined): void {
    edit({ metadata: valueText({ ...metadata, [name]: part }) });
  }

  return (
    <>
      <Disclosure title="Episode and recordings" defaultOpen={Boolean(episode || recording)}>
        {metadata ? (
          <>
            <EpisodeFields
              episode={isPlainObject(episode) ? episode : {}}
              onChange={(part) => setPart("episode", part)}
              readOnly={readOnly}
            />
            <RecordingFields
              recording={recording}
              onChange={(part) => setPart("recording", part)}
              readOnly={readOnly}
            />
          </>
        ) : (
          <p className="text-muted">These are kept in the metadata. Fix its JSON below to edit them.</p>
        )}
      </Disclosure>
      <Disclosure title="Metadata" defaultOpen={!metadata || Object.keys(others).length > 0}>
        <CodeField
          label="Metadata"
          language="json"
          text={form.metadata}
          onChange={(text) => edit({ metadata: text })}
          readOnly={readOnly}
        />
      </Disclosure>
    </>
  );
}

interface EpisodeFieldsProps {
  episode: JsonObject;
  onChange: (episode: JsonObject | undefined) => void;
  readOnly: boolean;
}

function EpisodeFields({ episode, onChange, readOnly }: EpisodeFieldsProps): ReactNode {
  function setPart(name: string, text: string): void {
    const parts = Object.entries({ ...episode, [name]: text }).filter(([part]) => part !== name || text);
    onChange(parts.length > 0 ? Object.fromEntries(parts) : undefined);
  }
  return (
    <div className="grid grid-cols-2 gap-3 *:last:col-span-2">
      {Object.entries(EPISODE_PARTS).map(([name, label]) => (
        <TextField
          key={name}
          label={label}
          value={valueText(episode[name] ?? "")}
          onChange={(event) => setPart(name, event.target.value)}
          readOnly={readOnly}
        />
      ))}
    </div>
  );
}
