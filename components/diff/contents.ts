import { CONTENT_FIELDS } from "@/lib/contract/content-fields";
import type { Version } from "@/lib/contract/schemas/memory";

export type ContentField = (typeof CONTENT_FIELDS)[number];

/** An old version or the current one. */
export type Revision = Pick<Version, ContentField | "version" | "author" | "written_at">;

export function differingFields(before: Revision, after: Revision): ContentField[] {
  return CONTENT_FIELDS.filter((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));
}
