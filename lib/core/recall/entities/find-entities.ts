import type { EntityKind } from "@/lib/contract/schemas/entity";
import { NEVER_NAMES, SENTENCE_OPENERS } from "./common-words";

export interface FoundEntity {
  entity: string;
  name: string;
  kind: EntityKind;
}

const MAX_ENTITIES = 24;
const MAX_SCANNED_CHARS = 16_000;
const MAX_NAME_CHARS = 80;

// Every repeat is bounded, so that no text can make a scan slow.
const ADDRESS = String.raw`https?://[\w.-]{1,80}\S{0,500}|[\w.+-]{0,64}@\w[\w-]{1,62}(?:\.\w{2,24}){0,4}`;
const CODE = [
  String.raw`\w[\w.-]{0,60}(?:/[\w.-]{1,60}){1,8}\.[a-z]{1,5}\b`,
  String.raw`[A-Z][A-Z\d]{1,9}-\d{1,7}\b`,
  String.raw`[A-Za-z][A-Za-z\d]{0,40}(?:_[A-Za-z\d]{1,40}){1,8}`,
  String.raw`[a-z]{2,30}(?:[A-Z][a-z\d]{1,30}){1,8}`,
].join("|");
const WORD = String.raw`(?:[OD]['’])?\p{Lu}[\p{L}\p{M}\d]{1,40}(?:-\p{Lu}[\p{L}\p{M}]{1,40})?(?![\p{L}\p{M}\d_]|-\d)`;
const NAME = `${WORD}(?: (?:(?:of the|of|de|da|van|von|del) )?${WORD}){0,4}`;
const CANDIDATE = new RegExp(String.raw`(?<![\p{L}\d_'’])(?:(${ADDRESS})|(${CODE})|(${NAME}))`, "gu");

const ENDS_SENTENCE = /(?:^|[.!?:;\n•*#>-])[\s"“(]*$/;
/** What follows a subject: "Ada is", "Ada works", "Ada moved", "Ada's", "Ada:". */
const FOLLOWS_SUBJECT =
  /^(?:['’]s\b|:| (?:and|will|can|had|did|met|went|left|said|told|made|got|took|won|ran|wrote|bought|[a-z]+ed|[a-z]*[^s\W]s)\b)/;
const INFLECTED = /...(?:ing|ed)$/;

export function foldName(name: string): string {
  return name.normalize("NFKC").toLowerCase().replaceAll("’", "'");
}

/** Any word is capitalised at the start of a sentence, so there a name needs more evidence. */
function nameIn(run: string, opensSentence: boolean, following: string): string | undefined {
  const words = run.split(" ");
  const isFiller = (word = ""): boolean => NEVER_NAMES.has(word.toLowerCase()) || /^\p{Ll}/u.test(word);
  const first = words[0]?.toLowerCase() ?? "";
  if (opensSentence) {
    const hasInnerCapital = /.\p{Lu}/u.test(run);
    if (!hasInnerCapital && !FOLLOWS_SUBJECT.test(following)) return undefined;
    const isOpener = first !== "new" || words.length === 1 ? SENTENCE_OPENERS.has(first) : false;
    if (isOpener || (INFLECTED.test(first) && !following.startsWith(":"))) words.shift();
  }
  while (isFiller(words[0])) words.shift();
  while (isFiller(words.at(-1))) words.pop();
  return words.join(" ") || undefined;
}

function describe(text: string, match: RegExpExecArray): Omit<FoundEntity, "entity"> | undefined {
  const [whole, address, code] = match;
  if (address) return { name: /^https?:\/\/([\w.-]*\w)/.exec(address)?.[1] ?? address, kind: "address" };
  if (code) return { name: code, kind: "code" };
  const end = match.index + whole.length;
  const opensSentence = ENDS_SENTENCE.test(text.slice(Math.max(0, match.index - 6), match.index));
  const name = nameIn(whole, opensSentence, text.slice(end, end + 24));
  return name === undefined ? undefined : { name, kind: "name" };
}

/** Names, identifiers and addresses, by their shape and in order of first mention. */
export function findEntities(whole: string): FoundEntity[] {
  const text = whole.slice(0, MAX_SCANNED_CHARS).toWellFormed();
  const found = new Map<string, FoundEntity>();
  for (const match of text.matchAll(CANDIDATE)) {
    const described = describe(text, match);
    if (!described) continue;
    const entity = foldName(described.name);
    if (entity.length <= MAX_NAME_CHARS && !found.has(entity)) found.set(entity, { entity, ...described });
    if (found.size === MAX_ENTITIES) break;
  }
  return [...found.values()];
}
