/** Shared by the heading and the rows. Columns drop out as the list narrows; on a phone a row takes two lines. */
export const COLUMNS = {
  row: "flex items-center gap-x-3 px-4",
  select: "flex w-3.5 shrink-0",
  key: "w-(--key-width) max-w-[32cqw] shrink-0 max-sm:w-auto max-sm:min-w-0 max-sm:max-w-none max-sm:flex-1",
  content: "flex min-w-0 flex-1 items-center gap-2",
  tags: "hidden w-44 shrink-0 items-center gap-1 @4xl:group-data-has-tags/table:flex",
  tier: "flex shrink-0 items-center gap-1.5 @3xl:w-22",
  priority: "hidden w-14 shrink-0 justify-end @3xl:flex",
  time: "hidden w-22 shrink-0 justify-end @xl:flex max-sm:flex",
};

export const ROW_HEIGHT = { wide: 36, phone: 56 };
export const HEADING_HEIGHT = 32;

const KEY_CHARACTERS = { fewest: 8, most: 32, remEach: 0.46 };

/** As wide as the longest key, so that short keys leave the room to the contents. */
export function keyWidth(rows: readonly { key: string }[]): string {
  const longest = rows.reduce((most, { key }) => Math.max(most, key.length), KEY_CHARACTERS.fewest);
  return `${Math.min(longest, KEY_CHARACTERS.most) * KEY_CHARACTERS.remEach}rem`;
}
