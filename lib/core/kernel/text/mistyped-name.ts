import { isEnglishWord } from "./english-words";
import { fold } from "./fold";

/** The fewest letters for each kind of slip. Short names, and those that no dictionary has, often differ on purpose. */
const SHORTEST = { swapped: 3, ofWord: 4, missing: 6, any: 8 };

/** The same for `My_Shop` and `my-shop`. */
function partsOf(name: string): string[] {
  return fold(name).match(/\p{N}+|[^\p{N}\s_.:/-]+/gu) ?? [];
}

function isSlipOf(typed: string, meant: string): boolean {
  if (Math.min(typed.length, meant.length) < SHORTEST.swapped || /\p{N}/u.test(typed + meant)) return false;
  if (typed === `${meant}s` || meant === `${typed}s`)
    return isEnglishWord(meant) || meant.length >= SHORTEST.missing;

  let at = 0;
  while (at < typed.length && typed[at] === meant[at]) at++;
  const agreeAfter = (ofTyped: number, ofMeant: number): boolean =>
    typed.slice(at + ofTyped) === meant.slice(at + ofMeant);
  const isSwapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && agreeAfter(2, 2);
  const [isMissing, isExtra, isWrong] = [agreeAfter(0, 1), agreeAfter(1, 0), agreeAfter(1, 1)];
  // "ship" is no slip for "shop".
  if (!(isSwapped || isMissing || isExtra || isWrong) || isEnglishWord(typed)) return false;
  if (isSwapped || (isExtra && typed[at] === typed[at - 1])) return true;
  if (isEnglishWord(meant)) return meant.length >= SHORTEST.ofWord;
  return meant.length >= (isMissing ? SHORTEST.missing : SHORTEST.any);
}

/** Whether someone who typed one name probably meant the other. Numbers, initials and real words differ on purpose. */
export function isMistyped(typed: string, meant: string): boolean {
  const [sent, known] = [partsOf(typed), partsOf(meant)];
  const numbers = (parts: string[]): string => parts.filter((part) => /^\p{N}/u.test(part)).join();
  if (sent.length === 0 || numbers(sent) !== numbers(known)) return false;
  if (sent.join("") === known.join("")) return true;
  if (sent.length !== known.length) return false;
  const [place, another] = sent.flatMap((part, at) => (part === known[at] ? [] : at));
  return place !== undefined && another === undefined && isSlipOf(sent[place] ?? "", known[place] ?? "");
}
