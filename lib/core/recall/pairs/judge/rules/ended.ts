import { type Contrast, isAboutSomeoneElse, saysLittle, subjectsDiffer, subjectsMatch } from "../contrast";
import { EVERYONE } from "../vocabulary";
import type { Word } from "../words";
import { isAmount, isAttribute, isName, purposesDiffer, type Rule, shareIn } from "./grounds";

const isNumbered = ({ root }: Word): boolean => /\d/.test(root);

function outdates(span: Word[], contrast: Contrast): boolean {
  const { earlier, later, shared } = contrast;
  const words = span.filter(({ root }) => !saysLittle(root) && !EVERYONE.has(root));
  const found = words.filter(({ root }) => earlier.roots.has(root));
  // In "dropped support for X", it is X that went.
  const narrowing = later.ownPhrases.find(({ link }) => link === "for" || link === "of")?.words ?? [];
  if (found.length === 0 || (narrowing.length > 0 && shared.length === 0 && !found.some(isName)))
    return false;
  // The "10" of "from 10 to 50" could be any ten.
  if (found.every(isAmount)) return !shared.every(isAmount) || earlier.roots.has(later.clause.verb);
  // Sprint 15 is not sprint 14.
  if (words.some((word) => isNumbered(word) && !found.includes(word)) && earlier.ownSubject.some(isNumbered))
    return false;
  // "I quit smoking" says nothing of my sister, while "I sold the Fiesta" outdates "my car is a Fiesta".
  const isTheThing =
    (earlier.clause.verb === "be" && found.some(isName)) ||
    earlier.ownSubject.every((word) => isAttribute(word) || found.some(({ root }) => root === word.root));
  if (isAboutSomeoneElse(contrast) && !isTheThing) return false;
  if (later.ownSubject.length > 0 && shared.length === 0 && !found.some(isName)) return false;
  return (
    found.length / words.length > 0.5 ||
    (earlier.ownWords.length === 0 && earlier.clause.isPersonal && later.clause.isPersonal) ||
    found.some(isName)
  );
}

/** "We dropped Rollbar", "pnpm instead of npm", "Tom left". */
export const namesItAsOld: Rule = (contrast) => {
  const { earlier, later } = contrast;
  const hasOtherSubject = later.ownSubject.length > 0 && earlier.ownSubject.length > 0;
  if (earlier.clause.isDenied || hasOtherSubject || purposesDiffer(contrast)) return false;
  return later.clause.ended.some((span) => outdates(span, contrast));
};

/** One says what the other denies. A narrower denial is an exception, and both hold. */
export const deniesIt: Rule = (contrast) => {
  const { earlier, later, shared, verbsAgree } = contrast;
  if (earlier.clause.isDenied === later.clause.isDenied || subjectsDiffer(contrast)) return false;
  const [denial, claim] = later.clause.isDenied ? [later, earlier] : [earlier, later];
  if (denial.words.length === 0) return denial.clause.verb === claim.clause.verb && subjectsMatch(contrast);
  if (shared.length === 0) return false;
  const share = shareIn(claim, denial.words);
  const isGeneral = verbsAgree || /^(?:use|enabl)$/.test(denial.clause.verb);
  if (!later.clause.isNews) return share === 1 && isGeneral && subjectsMatch(contrast);
  if (share < 1) return share > 0.6 && verbsAgree && claim.ownWords.length === 0;
  return (
    isGeneral || (saysLittle(denial.clause.verb) && denial.clause.phrases.length > 0) || shared.length > 1
  );
};
