/** The turns that coding agents' hooks capture go in a bank of their own, which is known by this start of its name. */
export const CAPTURE_PREFIX = "conversations-of-";
export const CAPTURE_DAYS = 90;

/** Whether a bank holds captured turns. They are a log, so nothing asks a person to curate them. */
export function isCaptureBank({ name }: { name: string }): boolean {
  return name.startsWith(CAPTURE_PREFIX);
}

/** How many memories a conversation is known to have been given. */
export const MOST_GIVEN = 1000;
