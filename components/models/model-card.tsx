import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { formatBytes } from "@/components/ui/format";
import { Meter } from "@/components/ui/meter";
import { Card, Details, Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import type { ModelState, ModelStatus } from "@/lib/contract/schemas/model";

const STATES: Record<ModelState, { label: string; tone: Tone }> = {
  off: { label: "Off", tone: "neutral" },
  idle: { label: "Waiting for first use", tone: "info" },
  downloading: { label: "Downloading", tone: "info" },
  loading: { label: "Loading", tone: "info" },
  ready: { label: "Ready", tone: "success" },
  failed: { label: "Unavailable", tone: "danger" },
};

function DownloadProgress({ download }: { download: NonNullable<ModelStatus["download"]> }): ReactNode {
  const { file, received_bytes, total_bytes } = download;
  if (total_bytes === null) return <Notice>Fetching {file}. This happens once.</Notice>;
  const caption = `${formatBytes(received_bytes)} of ${formatBytes(total_bytes)}`;
  return <Meter role="progressbar" label={file} value={received_bytes} max={total_bytes} caption={caption} />;
}

interface ModelCardProps {
  title: string;
  description: string;
  status: ModelStatus;
  /** The settings that turn it on. */
  setup: string;
  /** What happens while it is unavailable. */
  fallback: string;
  children?: ReactNode;
}

export function ModelCard({
  title,
  description,
  status,
  setup,
  fallback,
  children,
}: ModelCardProps): ReactNode {
  const { label, tone } = STATES[status.state];
  const facts = [
    { label: "Model", value: <span className="font-mono text-xs">{status.model}</span> },
    { label: "Runs", value: status.location === "local" ? "On this server" : `At ${status.location}` },
  ];
  return (
    <Card>
      <Section
        title={
          <span className="flex items-center gap-2">
            {title} <Badge tone={tone}>{label}</Badge>
          </span>
        }
        description={description}
      >
        {status.state === "off" ? (
          <CodeSnippet title="To turn it on, set this and restart" code={setup} />
        ) : (
          <Details items={facts} />
        )}
        {status.problem && (
          <Notice tone="warning" title={fallback}>
            {status.problem}
          </Notice>
        )}
        {status.download && <DownloadProgress download={status.download} />}
        {children}
      </Section>
    </Card>
  );
}
