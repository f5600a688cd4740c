import type { Tone } from "@/components/ui/badge";
import type { EntityKind } from "@/lib/contract/schemas/entity";

export const KINDS: Record<EntityKind, { label: string; plural: string; tone: Tone; color: string }> = {
  name: { label: "Name", plural: "Names", tone: "accent", color: "var(--color-accent)" },
  code: { label: "Identifier", plural: "Identifiers", tone: "violet", color: "var(--color-violet)" },
  address: { label: "Address", plural: "Addresses", tone: "warning", color: "var(--color-working)" },
};

export const KIND_NAMES = Object.keys(KINDS) as EntityKind[];

export function entityHref(bankId: string, name: string): string {
  return `/banks/${bankId}/entities?${new URLSearchParams({ entity: name })}`;
}
