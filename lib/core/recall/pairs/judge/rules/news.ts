import { type Contrast, subjectsDiffer } from "../contrast";
import type { Word } from "../words";
import {
  eitherDenies,
  isAmount,
  isAttribute,
  isName,
  purposesDiffer,
  type Rule,
  shareIn,
  takesMany,
} from "./grounds";

function haveLikeValues({ earlier, later }: Contrast): boolean {
  const sameMeasure = later.ownWords.some(
    (word) => isAmount(word) && earlier.ownWords.some(({ measure }) => measure === word.measure),
  );
  const areOfOneSort = (before: Word, after: Word): boolean =>
    isName(before) && isName(after) && (!before.kind || !after.kind || before.kind === after.kind);
  return (
    sameMeasure ||
    earlier.ownWords.some((before) => later.ownWords.some((after) => areOfOneSort(before, after)))
  );
}

/**
 * "Now" on the same matter, in other words. The subject alone is not the matter: "backups are now encrypted" leaves
 * "backups run at 02:00" true.
 */
export const bringsNews: Rule = (contrast) => {
  const { earlier, later, shared, verbsAgree } = contrast;
  if (!later.clause.isNews || later.clause.isChange || later.clause.ended.length > 0) return false;
  if (eitherDenies(contrast) || subjectsDiffer(contrast) || purposesDiffer(contrast)) return false;
  // "The mocks for the carrier API" are not "the API".
  if (earlier.ownSubject.filter((word) => !isAttribute(word)).length > 1) return false;
  const topics = shared.filter((word) => !isAmount(word));
  if (topics.length === 0 || earlier.ownWords.length + earlier.ownSubject.length === 0) return false;
  const isInSubjects = (root: string): boolean =>
    [earlier, later].every(({ clause }) => clause.subject.some((word) => word.root === root));
  const sharesMore = topics.some(({ root }) => !isInSubjects(root));
  if (takesMany(earlier) && takesMany(later))
    return verbsAgree && sharesMore && shareIn(later, earlier.words) >= 1 / 3 && !later.clause.isOption;
  if (haveLikeValues(contrast))
    return Math.min(shareIn(earlier, later.words), shareIn(later, earlier.words)) >= 0.25;
  return sharesMore && (verbsAgree || topics.length > 1) && shareIn(later, earlier.words) >= 0.5;
};
