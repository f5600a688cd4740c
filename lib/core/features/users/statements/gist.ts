// A user says "I moved to 12 Elm St" and a model records "Lives at 12 Elm Street". These tell that both mean one thing.
import { termsOf, tokenize } from "@/lib/core/kernel/text/tokenize";

/** Each group counts as its first word. In the first ones, one shared detail is enough to make two texts the same matter. */
const RELATIONS = [
  "live address home reside residence resident move relocate based located location city town",
  "work job employer employed occupation profession",
  "name called call nickname",
  "allergy allergic",
  "birthday born birth birthdate",
];
const SYNONYMS = [
  ...RELATIONS,
  "like love enjoy prefer preference favourite favorite fan",
  "street st",
  "road rd",
  "avenue ave",
  "phone mobile cell telephone",
];
const CANONICAL = new Map(
  SYNONYMS.flatMap((group) => termsOf(group).map((term, _, [first = term]) => [term, first] as const)),
);
const RELATION_TERMS = new Set(RELATIONS.map((group) => termsOf(group)[0]));
const FILLER = new Set(
  termsOf(
    "user customer person im really actually currently now recently still severe severely got new number",
  ),
);
const VAGUE = new Set(
  termsOf(`street road avenue lane drive apartment flat house year month week day hour time old last first
    full food shipping delivery north south east west san one two three`),
);
const DENIAL = /\b(?:not|no|never|cannot)\b|n['’]t\b/i;

export interface Gist {
  terms: Set<string>;
  /** What names one thing only, such as a house number with its street, a phone number or an email address. */
  identifiers: Set<string>;
  isDenied: boolean;
}

function identifiersIn(text: string): string[] {
  const houses = [
    ...text.matchAll(
      /\b(\d{1,5}[a-z]?),? (\p{L}+)(?: \p{L}+){0,2}? (?:street|st|road|rd|avenue|ave|lane|ln|drive|way|court|place|boulevard|blvd|terrace|close)\b/giu,
    ),
  ].map(([, number, street]) => `${number} ${street}`);
  const numbers = (text.match(/\d[\d ()-]{5,20}\d/g) ?? [])
    .filter((number) => !/^\d{4}-\d\d-\d\d$/.test(number))
    .map((number) => number.replace(/\D/g, "").slice(-7))
    .filter((digits) => digits.length === 7);
  const emails = text.match(/[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+/g) ?? [];
  return [...houses, ...numbers, ...emails].map((identifier) => identifier.toLowerCase());
}

export function gistOf(text: string): Gist {
  const terms = tokenize(text)
    .filter(({ kind, term }) => kind !== "stop" && kind !== "compound" && !FILLER.has(term))
    .map(({ term }) => CANONICAL.get(term) ?? term);
  return { terms: new Set(terms), identifiers: new Set(identifiersIn(text)), isDenied: DENIAL.test(text) };
}

export function isWithin(part: Gist, whole: Gist): boolean {
  return part.terms.size > 0 && [...part.terms].every((term) => whole.terms.has(term));
}

/** Whether `fact` leaves nothing of `statement` unsaid. */
export function restates(fact: Gist, statement: Gist): boolean {
  return fact.isDenied === statement.isDenied && isWithin(statement, fact);
}

/** Whether two texts surely give away the same thing. */
export function repeats(one: Gist, other: Gist): boolean {
  const sharesIdentifier = [...one.identifiers].some((identifier) => other.identifiers.has(identifier));
  return sharesIdentifier || (restates(one, other) && restates(other, one));
}

/** Whether a statement probably gives away what a fact says. */
export function reveals(statement: Gist, fact: Gist): boolean {
  if (repeats(statement, fact) || isWithin(statement, fact)) return true;
  const shared = [...fact.terms].filter((term) => statement.terms.has(term));
  const hasDetail = shared.some(
    (term) => !RELATION_TERMS.has(term) && !VAGUE.has(term) && !/^\d{1,2}$/.test(term),
  );
  return hasDetail && (isWithin(fact, statement) || shared.some((term) => RELATION_TERMS.has(term)));
}

/** Whether a statement holds some of what `before` said and `after` no longer says. */
export function holdsWhatChanged(statement: Gist, before: Gist, after: Gist): boolean {
  if (before.isDenied !== after.isDenied) return statement.isDenied === before.isDenied;
  return [...before.terms].some((term) => !after.terms.has(term) && statement.terms.has(term));
}
