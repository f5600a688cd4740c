import { type Side, saysLittle, subjectsDiffer, subjectsMatch } from "../contrast";
import type { Word } from "../words";
import { isAmount, isAttribute, purposesDiffer, type Rule, valuesOf } from "./grounds";

function measuresOf({ ownWords }: Side): (string | undefined)[] {
  return [...new Set(ownWords.filter(isAmount).map(({ measure }) => measure))];
}

/** "Weekly" can replace "on Fridays", though "at 9" cannot. */
export function areComparable(one: string | undefined, other: string | undefined): boolean {
  const isWhen = (measure = ""): boolean => /^(?:day|date|clock|time)$/.test(measure);
  return one === other || (isWhen(one) && isWhen(other) && (one === "time" || other === "time"));
}

/** What else differs, which may be why the amounts do. */
function otherWords(side: Side): Word[] {
  const isMinor = (word: Word): boolean =>
    isAmount(word) ||
    isAttribute(word) ||
    word.is === "sign" ||
    /^(?:about|other|up|only|most|least)$/.test(word.text);
  return valuesOf(side).flatMap(({ words }) => words.filter((word) => !isMinor(word)));
}

/** The same thing with another number, date or time. */
export const givesAnotherAmount: Rule = (contrast) => {
  const { earlier, later, shared, verbsAgree } = contrast;
  const { isChange, isNews, ended, verb } = later.clause;
  const changed = measuresOf(later).filter((measure) =>
    measuresOf(earlier).some(
      (other) => areComparable(measure, other) || (isChange && [measure, other].includes("count")),
    ),
  );
  if (changed.length === 0 || subjectsDiffer(contrast) || purposesDiffer(contrast)) return false;
  if (ended.flat().some(({ is, root }) => is === "name" && /^\d+$/.test(root))) return false;
  const isSameSubject = subjectsMatch(contrast);
  if (shared.length === 0 && (earlier.clause.verb !== verb || !isSameSubject)) return false;

  const [lost, gained] = [otherWords(earlier).length, otherWords(later).length];
  if (isChange)
    return (
      gained === 0 || (lost === 0 && later.ownSubject.length === 0) || (isSameSubject && shared.length > 1)
    );
  const isStated = verbsAgree || saysLittle(earlier.clause.verb) || saysLittle(verb);
  if (isNews) return (isSameSubject || shared.length > 1) && isStated && (lost === 0 || gained === 0);
  // With no verb to tell, a number near the start may say which one is meant.
  const mayIdentify =
    verb === "" &&
    later.words.length > 2 &&
    later.words.slice(0, 2).some((word) => later.ownWords.includes(word));
  const isRephrased = !verbsAgree && lost + gained === 1 && shared.length > 1;
  return (
    isSameSubject && isStated && changed.length === 1 && (lost + gained === 0 || isRephrased) && !mayIdentify
  );
};
