import type { Candidate, Signal } from "./candidate";

export const NEIGHBOUR_REACH = 2;

/** How much of a match carries over to the memory this many places after it. */
const CARRY = new Map([
  [-2, 0.3],
  [-1, 0.5],
  [1, 0.4],
  [2, 0.3],
]);
const CARRY_TO_ANSWER = 0.8;
const WEIGHT = 1.6;
/** What an answer takes from a question that is near the query in meaning. */
const BY_MEANING = 0.25;
/** A term that the memory has itself gains little from being next door too. */
const ALREADY_MATCHED = 0.2;

/** A short memory takes on the terms that its neighbours in the document match: an answer rarely repeats its question. */
export const neighbours: Signal = {
  name: "neighbours",
  prepare({ documents }) {
    const shares = new Map<Candidate, number>();
    for (const members of documents) {
      const byPosition = new Map(members.map((member) => [member.position, member]));
      for (const member of members) shares.set(member, member.contextNeed * borrowed(member, byPosition));
    }
    return (candidate) => shares.get(candidate) ?? 0;
  },
};

function borrowed(candidate: Candidate, byPosition: Map<number | null, Candidate>): number {
  if (candidate.position === null) return 0;
  const offered = new Map<string, number>();
  let asked = 0;
  for (const [distance, usual] of CARRY) {
    const neighbour = byPosition.get(candidate.position - distance);
    if (!neighbour) continue;
    const isItsQuestion = distance === 1 && /[?？]/.test(neighbour.text);
    if (isItsQuestion) asked = neighbour.similar?.strength ?? 0;
    const carry = isItsQuestion ? CARRY_TO_ANSWER : usual;
    for (const [term, match] of neighbour.matches)
      offered.set(term, Math.max(offered.get(term) ?? 0, carry * match));
  }
  let total = 0;
  for (const [term, offer] of offered) {
    const own = candidate.matches.get(term) ?? 0;
    total += Math.max(0, offer - own) + ALREADY_MATCHED * Math.min(offer, own);
  }
  return WEIGHT * total + BY_MEANING * asked;
}
