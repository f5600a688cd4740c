import { redact } from "@/lib/core/memory/gate/redactor";
import { isAboutSelf } from "./about-self";
import { ownSentences } from "./sentences";

const MOST_STATEMENTS = 12;
const LONGEST_SENTENCE = 600;

/** The user asks for something not to be kept. "Don't forget" and "I forget" ask no such thing. */
const WITHHOLDS =
  /(?<!(?:don't|do not|never|\bI|always|often|sometimes|to not) )\bforget\b|\b(?:delete|erase|remove) (?:that|this|it|what|everything|my)\b|\b(?:don't|do not|never|stop) (?:remember|sav|stor|record|keep)|\boff the record\b|\bjust (?:kidding|joking)\b/i;
const SECRET =
  /\b(?:password|passcode|passphrase|pin|cvv|ssn|social security|api key|token|secret)\b|(?:\d[ -]?){13,19}/i;
const CONDITION = /^(?:if|unless|what if|when|whenever|assuming|say)\b/i;

const LEAD_IN =
  /^(?:(?:hi|hello|hey)(?: there)?|oh|well|ok|okay|yes|yeah|no|nope|so|and|but|also|plus|actually|anyway|sorry|thanks|thank you|btw|by the way|fyi|ps|correction|update|since|because|as(?= I)|for (?:context|the record|future reference)|just so you know|you should know|(?:please )?(?:remember|note|keep in mind|bear in mind|don't forget|do not forget))(?: that)?\b[ ,:!.—–-]*/i;
const AS_A = /^as (an? [^,]{2,60}),/i;
const SELF = String.raw`(?:I|I'?m|my|we)\b`;
const REQUEST = String.raw`(?:what|which|where|when|how|who|why|can|could|would|should|do|does|is|are|any|please|give|show|tell|find|suggest|recommend|help|make|book|send|keep|let's|thanks)\b`;
const JOINT = "(?:and|but|so|because|since|though|although|plus)";
const CLAUSE_BREAK = new RegExp(
  `; | [—–-] (?=${SELF}|${REQUEST})|—|,? ${JOINT} (?=${SELF}|${REQUEST})|, (?=${SELF}|${REQUEST}|[^,]*\\byour?\\b)|,? so (?!much|far|many)|，`,
  "i",
);
/** The subject that "I live in Oslo and work at Acme" leaves out. */
const SECOND_VERB =
  /,? (?:and|but) (?=(?:am|have|live|work (?:at|as|for|in)|love|like|hate|prefer|speak|don't|can't) )/gi;
const ASKS =
  /\b(?:what|which|where|who|how|why|when|right|correct|aren't I|don't I|remember)\b|[吗呢]|什么|哪/i;

function withoutLeadIns(clause: string): string {
  const rest = clause.replace(LEAD_IN, "");
  return rest === clause ? clause : withoutLeadIns(rest);
}

function clausesOf(sentence: string): string[] {
  const opened = withoutLeadIns(sentence).replace(AS_A, "I am $1;");
  if (CONDITION.test(opened)) return [];
  const clauses = (/^I\b/i.test(opened) ? opened.replace(SECOND_VERB, " and I ") : opened)
    .split(CLAUSE_BREAK)
    .map((clause) => withoutLeadIns(clause.trim()));
  // "My wife and I live in Oslo" is one clause.
  if (/^my \S+ and I /i.test(opened) && isAboutSelf(clauses[1] ?? ""))
    clauses.splice(0, 2, clauses[1] as string);
  const isAsked = /[?？]$/.test(sentence) && (clauses.length === 1 || ASKS.test(clauses.at(-1) ?? ""));
  return (isAsked ? clauses.slice(0, -1) : clauses).map((clause) =>
    clause.replace(/(?:,? (?:by the way|btw|fyi|just|too|as well|though))?[ ,.!?…。！？]*$/i, ""),
  );
}

/**
 * What a message states about its writer, in their own words, one statement each. It needs no model, and would rather
 * miss a statement than keep a question, a request, a quotation or a secret.
 */
export function findStatements(message: string): string[] {
  const sentences = ownSentences(message);
  if (sentences.some((sentence) => WITHHOLDS.test(sentence))) return [];
  const statements = sentences
    .filter((sentence) => sentence.length <= LONGEST_SENTENCE)
    .flatMap(clausesOf)
    .filter((clause) => isAboutSelf(clause) && !SECRET.test(clause) && redact(clause) === clause)
    .map((clause) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`);
  return [...new Set(statements)].slice(0, MOST_STATEMENTS);
}
