import { type Contrast, isAboutSomeoneElse, saysLittle, subjectsMatch } from "../contrast";
import { EVERYONE, ROLES, rootsIn } from "../vocabulary";
import type { Word } from "../words";
import {
  eitherDenies,
  isAmount,
  isAttribute,
  isName,
  isPlain,
  nameRivals,
  namesAnother,
  purposesDiffer,
  type Rule,
  shareIn,
  takesMany,
} from "./grounds";

/** A home or a job, which a change names in other words than the fact did. */
export const CIRCUMSTANCES = [
  { states: "live reside based", changes: "move relocate" },
  { states: "work employed", changes: "job join hire" },
];
const [HOME, JOB] = CIRCUMSTANCES.map(({ states, changes }) => ({
  states: rootsIn(states),
  changes: rootsIn(changes),
}));

export function changesCircumstance(contrast: Contrast): boolean {
  const { earlier, later } = contrast;
  const wasAt = earlier.ownPhrases.some(({ link }) => /^(?:in|at|for|as)$/.test(link));
  if (!wasAt || !subjectsMatch(contrast)) return false;
  const { verb, phrases, isEvent } = later.clause;
  if (HOME?.states.has(earlier.clause.verb)) return HOME.changes.has(verb) && phrases[0]?.link === "to";
  if (!JOB?.states.has(earlier.clause.verb) || !isEvent) return false;
  return [...later.roots].some((root) => JOB.changes.has(root)) && later.ownWords.some(isName);
}

/** "Switched to pnpm" does not say what changed, so the new thing must tell. */
function changesUnnamed(contrast: Contrast): boolean {
  const { earlier, later, shared } = contrast;
  const isItsKind = later.ownWords.some(({ kind }) => kind?.label.every((root) => earlier.roots.has(root)));
  if (nameRivals(contrast) || (isItsKind && earlier.ownWords.some(isName)))
    return !takesMany(earlier) || later.clause.isPersonal;
  const isSameTopic = shared.length > 1 || (shared.length > 0 && subjectsMatch(contrast));
  return isSameTopic && earlier.ownWords.length > 0 && !takesMany(earlier);
}

/** "The flags were moved to LaunchDarkly" replaces a fact that gives the flags some other place. */
function changesNamed(contrast: Contrast, topic: Word[], target: Word[]): boolean {
  const { earlier } = contrast;
  // An owner gives way to a person or a team, and not to Java 21.
  if (ROLES.has(earlier.clause.verb) && target.some(isName))
    return /^(?:handl|manag)$/.test(earlier.clause.verb) || !target.some(({ kind }) => kind);
  if (target.some(isAmount) || takesMany(earlier)) return false;
  const narrowing = earlier.ownSubject.filter((word) => !isAttribute(word));
  const swapsNames = target.some(isName) && earlier.ownWords.some((word) => word.is === "name");
  const isPartOfIt =
    swapsNames &&
    saysLittle(earlier.clause.verb) &&
    narrowing.length === 1 &&
    topic[0]?.root === earlier.clause.subject[0]?.root;
  if (narrowing.length > 0 && !isPartOfIt) return false;
  if (swapsNames) return true;
  const hasPlainValue = earlier.ownWords.some(isPlain) && !earlier.ownWords.some(isAmount);
  return saysLittle(earlier.clause.verb) && (hasPlainValue || earlier.ownWords.some(isName));
}

export const reportsChange: Rule = (contrast) => {
  const { earlier, later, shared } = contrast;
  if (eitherDenies(contrast) || purposesDiffer(contrast)) return false;
  if (changesCircumstance(contrast)) return true;
  if (!later.clause.isChange || namesAnother(contrast)) return false;
  const object = later.clause.phrases.find(({ link }) => link === "")?.words ?? [];
  const target = later.ownPhrases.find(({ link }) =>
    /^(?:to|in|into|onto|over|with|under)$/.test(link),
  )?.words;
  const topic = [...later.clause.subject, ...(target ? object : [])].filter(
    ({ root }) => !EVERYONE.has(root),
  );
  if (topic.length === 0) return !isAboutSomeoneElse(contrast) && changesUnnamed(contrast);
  if (earlier.clause.isPersonal && later.ownSubject.length > 0) return false;

  const namesKind = topic.every(({ root }) => later.ownWords.some(({ kind }) => kind?.label.includes(root)));
  if (namesKind && nameRivals(contrast) && earlier.ownSubject.every(isAttribute)) return true;
  const isCovered =
    shared.length > 0 &&
    shareIn(
      earlier,
      topic.filter((word) => !isAttribute(word) || earlier.roots.has(word.root)),
    ) === 1;
  return (
    isCovered && (nameRivals(contrast) || (target !== undefined && changesNamed(contrast, topic, target)))
  );
};
