import { type Contrast, type Side, saysLittle } from "../contrast";
import { concernOthers, topicsOf } from "../topics";
import { CHANGES, ENDINGS, EVERYONE, rootsIn } from "../vocabulary";
import type { Word } from "../words";
import { areComparable } from "./amount";
import { isAmount, isAttribute, isName, isPlain, takesMany } from "./grounds";

// The other rules need words in common. This one reads "Secrets are kept in .env" and "Credentials come from Vault now"
// by their topics: the same matter, and a new value of the old one's sort.

/** They are in many sentences, and tell no matter from another. */
const IDLE =
  rootsIn(`everything thing stuff policy way handle manage run come get make have define declare apply process
  spring summer autumn winter week month year sprint quarter today yesterday last next ago completely entirely fully usually only back up out old`);

function isTelling({ root, text }: Word): boolean {
  const isChange = CHANGES.has(root) && !text.startsWith("migration");
  return !(IDLE.has(root) || EVERYONE.has(root) || saysLittle(root) || isChange || root === "user");
}

function verbOf({ clause }: Side): Word {
  return { text: clause.verb, root: clause.verb, is: "plain" };
}

/** "API" and "ID" are written like names, and are none. */
function isMatter(word: Word): boolean {
  return (isPlain(word) || (!word.kind && topicsOf(word).length > 0)) && isTelling(word);
}

/** What a side speaks of, as opposed to the value that it gives. */
function matterOf(side: Side): Word[] {
  return [...side.words, verbOf(side)].filter(isMatter);
}

/** Tells whether the side has the word, or another on its topic. */
function knownTo(side: Side): (word: Word) => boolean {
  const words = [...side.words, verbOf(side)];
  const topics = new Set(words.flatMap(topicsOf));
  const labels = new Set(words.flatMap(({ kind }) => kind?.label ?? []));
  return (word) =>
    side.roots.has(word.root) || labels.has(word.root) || topicsOf(word).some((topic) => topics.has(topic));
}

/** What the later clause says has changed. "Switched to Discord" does not say. */
function themeOf({ clause }: Side): Word[] {
  const hasTarget = clause.isChange && clause.phrases.some(({ link }) => link !== "");
  const named = clause.phrases.filter(({ link }) => link === "for" || (hasTarget && link === ""));
  return [...clause.subject, ...named.flatMap(({ words }) => words)].filter(
    (word) => !isAmount(word) && !word.kind && isTelling(word),
  );
}

type Likeness = "rivals" | "alike" | undefined;

function compareValues({ earlier, later }: Contrast): Likeness {
  const [before, after] = [earlier, later].map(({ ownSubject, ownWords }) => [
    ...ownSubject,
    ...ownWords,
  ]) as [Word[], Word[]];
  if (after.some(({ kind }) => kind && before.some((word) => word.kind === kind))) return "rivals";
  const amounts = earlier.ownWords.filter(isAmount);
  const isRemeasured = after.some(
    (word) => isAmount(word) && amounts.some(({ measure }) => areComparable(word.measure, measure)),
  );
  // A product of a known kind stands in only for something of that kind's topic.
  const fits = (other: Side) => (word: Word) => isName(word) && (!word.kind || knownTo(other)(word));
  return isRemeasured || (before.some(fits(later)) && later.ownWords.some(fits(earlier)))
    ? "alike"
    : undefined;
}

/** "I have cut out caffeine" after "I drink coffee", and "I graduated" after "I study law". */
function endsIt({ earlier, later }: Contrast): boolean {
  if (!earlier.clause.isPersonal || !later.clause.isPersonal || !ENDINGS.has(later.clause.verb)) return false;
  if (earlier.clause.ended.length > 0) return false;
  const ended = later.clause.ended.flat().filter((word) => isPlain(word) && isTelling(word));
  return [ended[0] ?? [], verbOf(later)].flat().some(knownTo(earlier));
}

/** Whether the later clause is about what the earlier one is chiefly about, and does not merely touch on it. */
function takesItUp({ earlier, later }: Contrast): boolean {
  const isKnown = knownTo(later);
  const matter = matterOf(earlier);
  const head = earlier.clause.subject.findLast(isMatter);
  if (head && !isKnown(head)) return false;
  return matter.filter(isKnown).length >= matter.length / (head ? 4 : 2);
}

/** With no word of change, all that each speaks of must be in the other. */
function restatesWithAnother(contrast: Contrast, likeness: Likeness): boolean {
  const { earlier, later } = contrast;
  if (!likeness || takesMany(earlier) || later.clause.isEvent) return false;
  const identifies = ({ ownSubject }: Side): boolean =>
    ownSubject.some((word) => !isPlain(word) && !word.kind);
  if (identifies(earlier) || identifies(later)) return false;
  const [before, after] = [matterOf(earlier), matterOf(later)];
  const isReworded = after.some(({ root }) => !earlier.roots.has(root));
  return isReworded && before.length > 0 && after.every(knownTo(earlier)) && before.every(knownTo(later));
}

/** `standsOut` says that a model finds no other memory nearly as close to the later one. */
export function succeedsIt(contrast: Contrast, standsOut: boolean): boolean {
  const { earlier, later } = contrast;
  const isListed = (side: Side): boolean =>
    [...side.words, verbOf(side), ...side.clause.ended.flat()].some(
      (word) => word.kind || topicsOf(word).length > 0,
    );
  if (!standsOut && !(isListed(earlier) && isListed(later))) return false;
  return fitsInItsPlace(contrast, standsOut) && !concernOthers(earlier.roots, later.roots);
}

function fitsInItsPlace(contrast: Contrast, standsOut: boolean): boolean {
  const { earlier, later } = contrast;
  const { isNews, isChange, isDenied, isOption, ended } = later.clause;
  if (isDenied || earlier.clause.isDenied) return false;
  if (endsIt(contrast)) return true;
  const [theme, isKnown] = [themeOf(later), knownTo(earlier)];
  const isShared = ({ root }: Word): boolean => earlier.roots.has(root);
  // "Refresh tokens" are not "tokens", and neither are "failed jobs" all jobs.
  const isNarrower = theme.some(isShared) && theme.some((word) => !isKnown(word) && !isAttribute(word));
  const hasSibling =
    theme.some(isShared) &&
    later.ownSubject.some((word) => !isAttribute(word)) &&
    earlier.ownSubject.some((word) => isTelling(word) && !knownTo(later)(word));
  const replacesAnother = ended.flat().some(isName) && !ended.flat().some(isKnown);
  if (isNarrower || hasSibling || replacesAnother) return false;

  const likeness = compareValues(contrast);
  if (!isNews) return restatesWithAnother(contrast, likeness);
  // A move of house is for the rule on circumstances.
  if (later.clause.isPersonal && later.clause.verb === "move" && theme.length === 0 && likeness !== "rivals")
    return false;
  if (isOption || ENDINGS.has(later.clause.verb)) return false;
  const isOnTheme = theme.some(isKnown);
  const isTakenUp = takesItUp(contrast);
  if (likeness === "rivals")
    return (
      standsOut || (isTakenUp && (isOnTheme || (theme.length === 0 && (isChange || !takesMany(earlier)))))
    );

  // Where they name the subject alike, the rules that compare words have had their say.
  const isReworded = matterOf(later).some((word) => isKnown(word) && !isShared(word));
  const verb = verbOf(later);
  const doesTheSame = !isTelling(verb) || isKnown(verb);
  if (likeness === "alike") {
    if (isTakenUp && isReworded && (isOnTheme || theme.length === 0) && doesTheSame) return true;
    const isSameHolder = isOnTheme || earlier.clause.isPersonal === later.clause.isPersonal;
    return (
      standsOut && isSameHolder && !theme.some(isShared) && !takesMany(earlier) && (doesTheSame || isOnTheme)
    );
  }
  // With no values to compare, the lists and the model must agree.
  if (standsOut && isReworded && !theme.some(isShared) && (isOnTheme || isTakenUp) && doesTheSame)
    return true;
  const hasTarget = isChange && later.ownPhrases.some(({ link }) => /^(?:to|into|onto)$/.test(link));
  const isRenamed = theme.some((word) => isKnown(word) && !isShared(word));
  const setsAmount = later.ownWords.some(isAmount) || earlier.ownWords.some(isAmount);
  return (
    isTakenUp &&
    hasTarget &&
    isRenamed &&
    !setsAmount &&
    saysLittle(earlier.clause.verb) &&
    !takesMany(earlier)
  );
}
