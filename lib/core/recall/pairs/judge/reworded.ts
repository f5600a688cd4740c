import type { Clause } from "./clauses";
import { wordsOfClause } from "./contrast";
import type { Fact } from "./judge";
import { ROLES, rootsIn } from "./vocabulary";
import { isContent, type Word } from "./words";

/** Words that one wording has and another does without. */
const DISPENSABLE =
  rootsIn(`use put keep go store set do locate sit stay happen occur get make take run hold define manage
  handle perform work project team repo codebase code change entry amount name call best most whole thing`);

/** Words that stand for each other in a sentence that is otherwise the same. */
const EXCHANGEABLE = `write build implement develop create
deploy host serve
live home reside base
need depend rely
prefer like favourite want
contain include
commit check
start begin
offer available provide support
employ job
delete remove wipe purge clear
send deliver
save persist
track record report
expire last valid
pr pull request`
  .split("\n")
  .map(rootsIn)
  .concat(rootsIn("own owner maintain responsible"));

/** Above this, a model's closeness vouches for one word that the lists do not know. */
const VOUCHED = 0.83;
const MOST_WORDS = 16;
const MOST_OWN_WORDS = 3;

/** Prepositions that say which way something goes, or when it holds. */
const DIRECTED =
  /^(?:from|before|after|above|below|under|over|than|until|since|without|off|instead-of|against)$/;

/** "Allergic" and "allergy", but not "employer" and "employee". */
function areKin(one: Word, other: Word): boolean {
  if (one.is !== "plain" || other.is !== "plain") return false;
  const [short, long] = one.root.length < other.root.length ? [one, other] : [other, one];
  const isDerived =
    short.root.length >= 4 &&
    long.root.startsWith(short.root) &&
    /^(?:i|y|er|or|ic|al|ag|ment)$/.test(long.root.slice(short.root.length));
  return isDerived || EXCHANGEABLE.some((group) => group.has(one.root) && group.has(other.root));
}

/** What must be the same letter for letter: signs, conditions and hedges, and what follows "from" or "before". */
function frameOf({ tokens }: Fact): string {
  const parts = tokens.flatMap(({ is, text }, at) => {
    if (DIRECTED.test(text)) return `${text} ${tokens.slice(at).find(isContent)?.root}`;
    const matters =
      /^(?:condition|hedge|also)$/.test(is) || /^(?:only|or|can|will|his|her|their|your)$/.test(text);
    return matters || (is === "sign" && !/^[:=()]$/.test(text)) ? text : [];
  });
  return parts.sort().join("|");
}

function tradeRoles(one: Clause, other: Clause): boolean {
  const objects = ({ phrases }: Clause): Word[] => phrases.flatMap(({ words }) => words);
  const meet = (a: Word[], b: Word[]): boolean => a.some(({ root }) => b.some((word) => word.root === root));
  const areTurned = meet(one.subject, objects(other)) && meet(other.subject, objects(one));
  // "A needs B" is "B must run for A".
  const serves = (a: Clause, b: Clause): boolean =>
    a.verb === "need" && b.phrases.some(({ link, words }) => link === "for" && meet(words, a.subject));
  if (serves(one, other) || serves(other, one)) return false;
  const [active, passive] = one.isPassive ? [other, one] : [one, other];
  if (one.isPassive === other.isPassive) return areTurned && one.verb !== "be" && other.verb !== "be";
  // "Ada calls Bob" is not "Ada is called by Bob".
  const agent = passive.phrases.find(({ link }) => link === "by")?.words ?? [];
  return meet(agent, objects(active)) && meet(active.subject, passive.subject);
}

/** "From A to B" is not "from B to A", and "3 for Ada, 5 for Bo" is not the reverse. */
function tradeLinks(one: Clause, other: Clause): boolean {
  const linkOf = ({ phrases }: Clause, { root }: Word): string | undefined =>
    phrases.find(({ words }) => words.some((word) => word.root === root))?.link;
  const moves = wordsOfClause(one).map((word) => [linkOf(one, word), linkOf(other, word)]);
  return moves.some(
    ([from, to]) =>
      from !== to && from !== undefined && to !== undefined && moves.some(([a, b]) => a === to && b === from),
  );
}

function sameStance(one: Clause, other: Clause): boolean {
  return (["isDenied", "isEvent", "isUnsure", "isNews"] as const).every((flag) => one[flag] === other[flag]);
}

/**
 * Whether two short statements make one claim in different words. It is bolder than `sayTheSame`, which has the last
 * word on texts that differ only in their order. Names, numbers and negations must still agree.
 */
export function rewords(one: Fact, other: Fact, closeness = 0): boolean {
  const [[first, ...more], [second, ...others]] = [one.clauses, other.clauses];
  if (!first || !second || more.length + others.length > 0) return false;
  if (Math.max(one.words.length, other.words.length) > MOST_WORDS || !sameStance(first, second)) return false;
  const ownOf = (fact: Fact, { roots }: Fact): Word[] => fact.words.filter(({ root }) => !roots.has(root));
  const [lost, gained] = [ownOf(one, other), ownOf(other, one)];
  const shared = one.roots.size - lost.length;
  if (
    lost.length + gained.length === 0 ||
    shared < 1 ||
    Math.max(lost.length, gained.length) > MOST_OWN_WORDS
  )
    return false;
  if ([...lost, ...gained].some(({ is, kind }) => is !== "plain" || kind)) return false;

  const unmatched = (own: Word[], counterparts: Word[], { verb, isDenied }: Clause): Word[] =>
    own.filter(
      (word) =>
        !DISPENSABLE.has(word.root) &&
        !counterparts.some((counterpart) => areKin(word, counterpart)) &&
        // "X is not allowed" is "do not X", and "X is required" is "must X".
        !(word.root === verb && (isDenied ? /^(?:allow|contain|includ)$/ : /^need$/).test(verb)),
    );
  const [left, right] = [unmatched(lost, gained, first), unmatched(gained, lost, second)];
  const [odd] = [...left, ...right];
  const [itsClause, otherOwn] = left.length > 0 ? [first, gained] : [second, lost];
  // Only a verb, and only in place of one that says little: "work happens on" and "is developed on".
  const isVouched =
    closeness >= VOUCHED &&
    left.length + right.length === 1 &&
    odd?.root === itsClause.verb &&
    !ROLES.has(odd.root) &&
    shared >= 2 &&
    (otherOwn.length > 0 || (itsClause === first ? second : first).verb === "be");
  if (odd && !isVouched) return false;
  // With one subject, "Ada manages it" and "Ada uses it" are two claims, though each verb can go unsaid.
  const isNamed = ({ subject, isPassive }: Clause): boolean =>
    !isPassive && subject.some(({ is }) => is === "name");
  const isSameDoer =
    first.subject[0]?.root === second.subject[0]?.root && !first.isPassive && !second.isPassive;
  const hasRole = ROLES.has(first.verb) !== ROLES.has(second.verb);
  if (hasRole && (isSameDoer || (isNamed(first) && isNamed(second)))) return false;

  const isOwn = ({ tokens }: Fact): boolean => tokens.some(({ is }) => is === "self");
  const amountsOf = ({ words }: Fact): string =>
    words.flatMap(({ is, root }) => (is === "amount" ? root : [])).join();
  return (
    (shared >= 2 || (isOwn(one) && isOwn(other))) &&
    isOwn(one) === isOwn(other) &&
    amountsOf(one) === amountsOf(other) &&
    frameOf(one) === frameOf(other) &&
    !tradeRoles(first, second) &&
    !tradeLinks(first, second)
  );
}
