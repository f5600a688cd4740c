/** The fields that history keeps. */
export const CONTENT_FIELDS = [
  "value",
  "summary",
  "description",
  "tags",
  "memory_type",
  "status",
  "parent_key",
  "metadata",
  "memory_at",
] as const;
