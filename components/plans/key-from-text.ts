/** A short key made of the first words of `text`, and different from all that are `taken`. */
export function keyFromText(text: string, taken: ReadonlySet<string> = new Set()): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["task"];
  const stem = [...words.slice(0, 4).join("-")].slice(0, 40).join("");
  let key = stem;
  for (let copy = 2; taken.has(key); copy++) key = `${stem}-${copy}`;
  return key;
}
