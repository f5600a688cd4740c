import { findVerb, looksPast, type VerbPlace } from "./find-verb";
import { rootsIn } from "./vocabulary";
import { isContent, type Word } from "./words";

/** A word's part in a sentence, which stays the same in the active, the passive and an order. */
interface Role {
  /** "agent", "verb", "patient", or the preposition before it. */
  name: string;
  place: number;
}

/** Who does what to what, in a short and simple sentence. */
export interface Roles {
  /** Its tense, its small words that matter and its other words, in no order. */
  contents: string;
  byRoot: Map<string, Role>;
  /** Its two sides, if it only says that one thing is another. */
  equation?: string;
  isOrder: boolean;
}

const MOST_WORDS = 20;
/** Verbs that another wording can do without. */
const DISPENSABLE = rootsIn("use put keep go live store set do locate happen");
const OURS = rootsIn("project codebase team");
/** Prepositions that wordings swap freely, unlike "from" or "before". */
const LOOSE_LINKS = /^(?:in|on|at|for|with|as|of|by|via|through)$/;
const UNSAID = /^(?:do|does|did|ha(?:s|ve)|must|should|shall|we|you|it|and|:|=)$/;

function isSimple(words: Word[]): boolean {
  const isOdd = ({ is, text }: Word): boolean =>
    /^(?:stop|condition)$/.test(is) ||
    text === "only" ||
    (/^(?:sign|joiner)$/.test(is) && !UNSAID.test(text));
  return words.length <= MOST_WORDS && !words.some(isOdd);
}

/** "On Fridays we do not deploy" is read as "we do not deploy on Fridays". */
function withOpeningLast(words: Word[]): Word[] {
  const end = words[0]?.is === "link" ? words.findIndex(({ is }) => /^(?:pause|pronoun|self)$/.test(is)) : 0;
  return end > 0 ? [...words.slice(end), ...words.slice(0, end)].filter(({ is }) => is !== "pause") : words;
}

/** "The owner of the repo" is "the repo's owner". */
function nounOf(words: Word[]): string {
  const roots = words.flatMap((word) =>
    isContent(word) || /^(?:self|link)$/.test(word.is) ? word.root : [],
  );
  return roots.join(" ").replace(/^(.+) of (.+)$/, "$2 $1");
}

function rolesAround(words: Word[], { start, end, verb, isPassive, isPast }: VerbPlace): Roles | undefined {
  const [head, rest] = [words.slice(0, start), words.slice(end)];
  const isPersonal = head.at(-1)?.is === "self";
  const isDispensable = !verb || (DISPENSABLE.has(verb.root) && (!isPersonal || verb.root === "use"));
  const hasObject = rest[0] !== undefined && rest[0].is !== "link";

  const byRoot = new Map<string, Role>();
  const small = isPast ? ["past"] : [];
  // "Ada was paid" is not "Ada paid".
  if (isPassive && isPast && rest.length === 0) small.push("passive");
  if (verb && !isDispensable) byRoot.set(verb.root, { name: "verb", place: -1 });
  let name = hasObject && !isPassive ? "agent" : "patient";
  for (const [place, word] of words.entries()) {
    if (place === end) name = isPassive ? "result" : "patient";
    if (word === verb || (place < start && head.length <= 2 && OURS.has(word.root))) continue;
    if (word.is === "link") {
      name = word.text === "by" && isPassive ? "agent" : word.text;
      const opensPurpose =
        word.text === "to" && isDispensable && (verb?.root === "use" || verb?.root === "set");
      if (!LOOSE_LINKS.test(word.text) && !opensPurpose)
        small.push(`${word.text} ${words.slice(place).find(isContent)?.root}`);
    } else if (isContent(word) || word.is === "self") {
      if (byRoot.has(word.root)) return undefined;
      byRoot.set(word.root, { name, place });
    } else if (!/^(?:be|article|filler|pause)$/.test(word.is) && !UNSAID.test(word.text))
      small.push(word.is === "not" ? "not" : word.text);
  }
  // The two of "French and German" have no order.
  const and = words.findIndex(({ text }) => text === "and");
  const [left, right] = [and - 1, and + 1].map((place) => byRoot.get(words[place]?.root ?? ""));
  if (and === end + 1 && and === words.length - 2 && left && right) right.place = left.place;

  const equates = !verb && hasObject && !rest.some(({ is, text }) => is === "link" && text !== "of");
  return {
    contents: [...small, ...byRoot.keys()].sort().join("|"),
    byRoot,
    equation: equates ? [nounOf(head), nounOf(rest)].sort().join("=") : undefined,
    isOrder: !isPast && verb !== undefined && head.every(({ is }) => is === "not" || is === "filler"),
  };
}

/** The ways to read a sentence. "Squash commits first" is an order, though it could be about a squash. */
export function readingsOf(sentence: Word[]): Roles[] {
  const words = withOpeningLast(sentence);
  if (!isSimple(words)) return [];
  const found = findVerb(words);
  const start = words.findIndex(({ is }) => is !== "filler");
  const verb = words[start];
  const isDoubtful =
    !found || (found.start > start && found.end === found.start + 1 && found.verb?.text.endsWith("s"));
  const mayOrder = verb?.is === "plain" && !looksPast(verb) && !verb.text.endsWith("s") && isDoubtful;
  const order = mayOrder ? { start, end: start + 1, verb, isPassive: false, isPast: false } : undefined;
  return [found, order].flatMap((place) => (place && rolesAround(words, place)) ?? []);
}

const PLACES = /^(?:in|on|at)$/;
const MEANS = /^(?:with|via|through|by)$/;

function isPreposition(name: string): boolean {
  return !/^(?:agent|verb|patient|result)$/.test(name);
}

/** Whether no word has taken another's part, as Ada does Bob's from "Bob manages Ada" to "Ada manages Bob". */
export function haveSameRoles(one: Roles, other: Roles): boolean {
  if (one.contents !== other.contents) return false;
  if (one.equation && other.equation) return one.equation === other.equation;
  const pairs = [...one.byRoot].map(([root, was]) => ({ was, is: other.byRoot.get(root) as Role }));
  const sameVerb = pairs.some(({ was, is }) => was.name === "verb" && is.name === "verb");
  const moved = pairs.filter(({ was, is }) => was.name !== is.name);
  const changesLink = moved.some(
    ({ was, is }) =>
      isPreposition(was.name) &&
      isPreposition(is.name) &&
      ![PLACES, MEANS].some((group) => group.test(was.name) && group.test(is.name)),
  );
  const trades = moved.some((first) =>
    moved.some(
      (second) =>
        first.is.name === second.was.name &&
        (second.is.name === first.was.name || (sameVerb && moved.length > 2)),
    ),
  );
  const reorders = pairs.some((first) =>
    pairs.some(
      (second) =>
        first.was.name === second.was.name &&
        first.is.name === second.is.name &&
        first.was.place < second.was.place &&
        first.is.place > second.is.place,
    ),
  );
  // "Ada pays for Bob" is not "Ada pays Bob".
  const gainsLink =
    sameVerb &&
    moved.length === 1 &&
    moved.some(
      ({ was, is }) =>
        [was, is].some(({ name }) => name === "patient") && [was, is].some(({ name }) => isPreposition(name)),
    );
  return !changesLink && !trades && !reorders && !gainsLink;
}
