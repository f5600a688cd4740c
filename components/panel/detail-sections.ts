import type { ComponentType } from "react";
import type { Memory } from "@/lib/contract/schemas/memory";
import { ExposureSection } from "./exposure-section";
import { LastRecalled } from "./last-recalled";
import { LineageSection } from "./lineage-section";
import { MemoryEntities } from "./memory-entities";

/** What other features know about a memory. They load with the panel, and query once Details is opened. */
export const DETAIL_SECTIONS: Record<string, ComponentType<{ bank: string; memory: Memory }>> = {
  LineageSection,
  LastRecalled,
  ExposureSection,
  MemoryEntities,
};
