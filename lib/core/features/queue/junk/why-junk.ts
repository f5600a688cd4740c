// A text is likely junk when no word of it is about anything in particular. One word from outside these lists, such
// as a name, a tool or "never", and it is left alone.

function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

const PLACEHOLDERS = wordSet(`undefined null none nil nan na n/a todo tbd xxx asdf foo bar baz test testing
  placeholder empty lorem ipsum true false object`);

const REMARKS =
  wordSet(`ok okay k kk yes yeah yep yup no nope sure thanks thank thx ty cheers please hi hello hey bye
  goodbye great good nice cool perfect awesome excellent fine alright right noted understood acknowledged ack roger got
  sounds lgtm welcome sorry hmm oops wow lol sense agreed certainly absolutely np help
  ja nein danke oui merci sí si vale gracias obrigado grazie да спасибо 好的 谢谢 はい 了解 ありがとう`);

const PROGRESS =
  wordSet(`done finished finishing complete completed success successful successfully succeeded pass
  passes passed passing failed failing green fixed resolved updated saved created added removed deleted changed applied
  committed pushed merged compiled compiles built ran running run working works worked started starting continuing
  continue proceeding proceed retrying checking check checked looking look looks reading read trying try waiting
  loading thinking processing investigating investigate analyzing found needed required made ready progress moving
  exited occurred wrong remembered remember verified clean nothing see`);

const GENERIC_THINGS =
  wordSet(`test tests suite unit build lint linter typecheck ci checks task tasks step job work
  file files code change changes command output result results error errors warnings bug issue issues problem fix typo
  request requested memory message note user assistant conversation session exit status everything something report
  seconds ms moment second question expected`);

const LITTLE_WORDS =
  wordSet(`a an the this that these those it its it's that's i i'm i'll i've me we we're you you're
  your is are was were be been has have had will do did can how to of in on at into for with and so now then again all
  any as up very much just still next here there let let's going go went said says asked makes take one`);

const NARRATION =
  /^(?:(?:ok|okay|now|first|next) )*(?:let me|let's|i'll|i will|i'm going to) (?:now |first |quickly )?(?:check|look|take a look|investigate|examine|inspect|search)\b/;
const MOST_NARRATED_WORDS = 12;
export const LONGEST_JUNK = 160;

const REASONS = {
  placeholder: "It holds no statement.",
  remark: "It reads like a remark from a conversation.",
  progress: "It reports a moment's progress, and names nothing that a later task could use.",
};

function reasonOfSentence(words: string[]): keyof typeof REASONS | undefined {
  if (words.length <= MOST_NARRATED_WORDS && NARRATION.test(words.join(" "))) return "progress";
  if (words.every((word) => PLACEHOLDERS.has(word))) return "placeholder";
  const isVague = (word: string): boolean =>
    /^\d[\d./]*(?:m?s)?$/.test(word) ||
    [REMARKS, PROGRESS, GENERIC_THINGS, LITTLE_WORDS].some((list) => list.has(word));
  // "Run the tests" is an instruction.
  if (!words.every(isVague) || /^(?:run|check|read|fix) ./.test(words.join(" "))) return undefined;
  if (words.some((word) => PROGRESS.has(word))) return "progress";
  return words.some((word) => REMARKS.has(word)) ? "remark" : undefined;
}

/** Why a text is probably not worth remembering, as a sentence. When in doubt it gives nothing. */
export function whyJunk(text: string): string | undefined {
  if (text.length > LONGEST_JUNK) return undefined;
  const sentences = text
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/[.!?…]+(?:\s|$)|\n/)
    .map((sentence) => sentence.match(/[\p{L}\p{N}]+(?:['./][\p{L}\p{N}]+)*/gu) ?? [])
    .filter((words) => words.length > 0);
  const reasons = sentences.map(reasonOfSentence);
  return reasons.includes(undefined) ? undefined : REASONS[reasons.at(-1) ?? "placeholder"];
}
