import type { Phrase } from "../clauses";
import { type Contrast, type Side, saysLittle, subjectsMatch } from "../contrast";
import { ONE_AT_A_TIME, ROLES, rootsIn } from "../vocabulary";
import type { Word } from "../words";
import {
  eitherDenies,
  isAmount,
  isAttribute,
  isName,
  nameRivals,
  namesAnother,
  purposesDiffer,
  type Rule,
  shareIn,
  takesMany,
  valuesOf,
} from "./grounds";

const PREFERENCES = rootsIn("prefer want");
/** Prepositions that answer one question, such as "where?" or "how?". */
const LINK_GROUPS = [/^(?:in|at|on)$/, /^(?:with|by|through|via|as)$/];

/** How the two values stand to each other. */
interface Values {
  /** They follow the same preposition, or none. */
  inSamePlace: boolean;
  hasLink: boolean;
  areNames: boolean;
  /** Both are of known kinds, and not of one. */
  areUnlike: boolean;
}

function compare(contrast: Contrast, before: Phrase, after: Phrase): Values {
  const both = (test: (word: Word) => boolean): boolean => before.words.some(test) && after.words.some(test);
  return {
    inSamePlace:
      before.link === after.link ||
      LINK_GROUPS.some((group) => group.test(before.link) && group.test(after.link)),
    hasLink: after.link !== "",
    areNames: both(isName),
    areUnlike: both(({ kind }) => kind !== undefined) && !nameRivals(contrast),
  };
}

/** Something besides the subject is the same, as "seats" is in "prefers window seats" and "prefers aisle seats". */
function sharesFrame({ later, shared }: Contrast): boolean {
  return shared.some((word) => !later.clause.subject.includes(word));
}

/** A person does many things, so most of what is said of one adds up. */
function personHasOne(contrast: Contrast, { inSamePlace, hasLink, areNames }: Values): boolean {
  const { verb, isNews, phrases } = contrast.later.clause;
  if (PREFERENCES.has(verb)) return isNews || (sharesFrame(contrast) && inSamePlace && !hasLink);
  if (ONE_AT_A_TIME.has(verb))
    return isNews || (inSamePlace && contrast.earlier.clause.phrases[0]?.link === phrases[0]?.link);
  if (isNews) return inSamePlace || areNames;
  if (verb === "be")
    return (
      inSamePlace &&
      !hasLink &&
      phrases.some(({ link, words }) => link === "at" && shareIn(contrast.earlier, words) === 1)
    );
  return areNames && saysLittle(verb) && (sharesFrame(contrast) || phrases[0]?.link === "by");
}

/** A thing is in one place and made in one way, but it has many qualities and does many things. */
function thingHasOne(contrast: Contrast, values: Values): boolean {
  const { earlier, later, shared, verbsAgree } = contrast;
  const { inSamePlace, hasLink, areNames, areUnlike } = values;
  const { verb, isNews, isPassive, subject } = later.clause;
  if (areUnlike && !(inSamePlace && hasLink)) return false;
  // "Stored in S3" still holds beside "now resized on upload".
  const addsTreatment = isPassive && !verbsAgree && !saysLittle(verb) && !areNames;
  if (isNews) return !addsTreatment && (inSamePlace || areNames || (verbsAgree && verb !== ""));
  if (verb === "") return false;
  if (isPassive && verb === earlier.clause.verb) return true;
  if (!inSamePlace)
    return areNames && (saysLittle(verb) || verb === earlier.clause.verb || sharesFrame(contrast));
  const namesOne = earlier.ownWords.some(isName) !== later.ownWords.some(isName);
  if (hasLink)
    return (
      areNames ||
      (verbsAgree &&
        (!namesOne ||
          (saysLittle(verb) && earlier.clause.phrases[0]?.link === later.clause.phrases[0]?.link)))
    );
  if (verb === "be") return shared.some(isAttribute) || areNames || sharesFrame(contrast);
  return verbsAgree && shared.length > 0 && (verb === "use" || (areNames && subject.length > 0));
}

/** The same subject and predicate with another value, where there can be only one. */
export const givesAnotherValue: Rule = (contrast) => {
  const { earlier, later, shared, verbsAgree } = contrast;
  if (eitherDenies(contrast) || !subjectsMatch(contrast) || purposesDiffer(contrast)) return false;
  if (namesAnother(contrast)) return false;
  const { verb, isNews, isPersonal, subject, phrases } = later.clause;
  // Another verb to the same end, as in "take the train to work" and "cycle to work now".
  const keepsEnd = phrases.some(({ link, words }) => link !== "" && shareIn(earlier, words) === 1);
  if (isNews && isPersonal && keepsEnd && !verbsAgree && later.ownWords.length === 0) return true;

  const [before, after] = [valuesOf(earlier), valuesOf(later)];
  const [old, fresh] = [before[0], after[0]];
  if (!old || !fresh || (before.length > 1 && after.length > 1)) return false;
  if (old.words.every(isAmount) || fresh.words.every(isAmount)) return false;
  const hasMore = before.length + after.length > 2;
  if (hasMore && !isNews && !later.clause.isPassive && !nameRivals(contrast)) return false;
  const isStated =
    verbsAgree ||
    [earlier, later].some(({ clause }) => saysLittle(clause.verb) || (isNews && clause.verb === "have"));
  const isSameVerb =
    earlier.clause.verb === verb &&
    !/^(?:be|use|adopt|)$/.test(verb) &&
    isPersonal === earlier.clause.isPersonal;
  if (!isStated || (shared.length === 0 && !isSameVerb && !nameRivals(contrast))) return false;

  const values = compare(contrast, old, fresh);
  if (takesMany(earlier) || takesMany(later)) {
    // "I have short hair now" and "I teach at Roosevelt now" still replace. "I love opera now" does not.
    const isNarrow = sharesFrame(contrast) || (values.areNames && fresh.link === "at");
    return (
      isNews &&
      isNarrow &&
      (nameRivals(contrast) || values.hasLink || takesMany(earlier) !== takesMany(later))
    );
  }
  if (nameRivals(contrast)) return true;
  const isPerson = isPersonal || (subject.length === 0 && (ONE_AT_A_TIME.has(verb) || PREFERENCES.has(verb)));
  return isPerson ? personHasOne(contrast, values) : thingHasOne(contrast, values);
};

const POSTS = new Set([...ROLES, ...rootsIn("owner favourite default primary")]);

/** Who or what holds the one place that a clause speaks of, on whichever side of the verb it stands. */
function holderIn(
  { clause, words, ownSubject, ownWords, ownPhrases }: Side,
  isNews: boolean,
  hasPost: boolean,
): Word[] {
  const isPost =
    clause.verb === "be"
      ? hasPost || words.some(({ root }) => POSTS.has(root))
      : isNews || (ROLES.has(clause.verb) && clause.verb !== "call");
  if (!isPost) return [];
  if (ownSubject.length === 0) {
    const link = clause.isPassive ? "by" : clause.verb === "be" ? "" : undefined;
    return ownPhrases.length === 1 && ownPhrases[0]?.link === link ? ownWords : [];
  }
  const isWholeSubject = ownSubject.length === clause.subject.length && ownSubject.length <= 2;
  return isWholeSubject && !clause.isPassive && ownWords.length === 0 ? ownSubject : [];
}

/** "Hana is the release manager", and then Viktor is. */
export const givesAnotherHolder: Rule = (contrast) => {
  const { earlier, later, shared, verbsAgree } = contrast;
  if (eitherDenies(contrast) || shared.length === 0) return false;
  const isNews = later.clause.isNews && verbsAgree && !takesMany(later) && !saysLittle(later.clause.verb);
  const hasPost = earlier.clause.namesPost || later.clause.namesPost;
  const [before, after] = [holderIn(earlier, isNews, hasPost), holderIn(later, isNews, hasPost)];
  return before.length > 0 && after.length > 0;
};
