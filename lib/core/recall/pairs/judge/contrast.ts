import type { Clause, Phrase } from "./clauses";
import { ATTRIBUTES, EVERYONE, LIGHT } from "./vocabulary";
import type { Word } from "./words";

/** What one clause says that the other does not. */
export interface Side {
  clause: Clause;
  /** The roots of all that it holds to be so. */
  roots: ReadonlySet<string>;
  /** Its words, verb aside. */
  words: Word[];
  /** The words of its subject that the other clause lacks. */
  ownSubject: Word[];
  /** Its phrases, cut down to the words that the other clause lacks. */
  ownPhrases: Phrase[];
  ownWords: Word[];
}

export interface Contrast {
  earlier: Side;
  later: Side;
  /** The words of both, but for a verb that they share. */
  shared: Word[];
  /** They have one verb, or one of them has a verb that says little. */
  verbsAgree: boolean;
}

export function wordsOfClause({ subject, phrases }: Clause): Word[] {
  return subject.concat(...phrases.map(({ words }) => words));
}

export function rootsOfClause(clause: Clause): Set<string> {
  const roots = new Set([clause.verb]);
  for (const { root } of wordsOfClause(clause)) roots.add(root);
  return roots;
}

export function saysLittle(verb: string): boolean {
  return verb === "" || verb === "use" || LIGHT.has(verb);
}

function sideOf(clause: Clause, roots: ReadonlySet<string>, others: ReadonlySet<string>): Side {
  const own = (words: Word[]): Word[] => words.filter(({ root }) => !others.has(root));
  const ownPhrases = clause.phrases
    .map(({ link, words }) => ({ link, words: own(words) }))
    .filter(({ words }) => words.length > 0);
  return {
    clause,
    roots,
    words: wordsOfClause(clause),
    ownSubject: own(clause.subject).filter(({ root }) => !EVERYONE.has(root)),
    ownPhrases,
    ownWords: ([] as Word[]).concat(...ownPhrases.map(({ words }) => words)),
  };
}

export function contrastOf(first: Clause, second: Clause): Contrast {
  const [firstRoots, secondRoots] = [rootsOfClause(first), rootsOfClause(second)];
  const earlier = sideOf(first, firstRoots, secondRoots);
  const later = sideOf(second, secondRoots, firstRoots);
  return {
    earlier,
    later,
    shared: [
      ...later.words.filter(({ root }) => firstRoots.has(root)),
      ...earlier.words.filter(({ root }) => root === second.verb),
    ].filter(({ root }) => !EVERYONE.has(root)),
    verbsAgree:
      firstRoots.has(second.verb) ||
      secondRoots.has(first.verb) ||
      (saysLittle(first.verb) && saysLittle(second.verb)),
  };
}

/** One is about the user and the other about someone or something else. */
export function isAboutSomeoneElse({ earlier, later }: Contrast): boolean {
  return (
    (earlier.clause.isPersonal && later.ownSubject.length > 0) ||
    (later.clause.isPersonal && earlier.ownSubject.length > 0)
  );
}

/** Each subject has a word that the other lacks, as with "access tokens" and "refresh tokens". */
export function subjectsDiffer(contrast: Contrast): boolean {
  const { earlier, later } = contrast;
  return (earlier.ownSubject.length > 0 && later.ownSubject.length > 0) || isAboutSomeoneElse(contrast);
}

/** Neither subject says more than the other, but for naming the property: "logs" and "log retention". */
export function subjectsMatch(contrast: Contrast): boolean {
  const own = [...contrast.earlier.ownSubject, ...contrast.later.ownSubject];
  return !subjectsDiffer(contrast) && own.every(({ root }) => ATTRIBUTES.has(root));
}
