import { STOP_WORDS } from "@/lib/core/kernel/text/stop-words";

const CALENDAR = `january february march april may june july august september october november december monday tuesday
wednesday thursday friday saturday sunday mon tue wed thu fri sat sun jan feb mar apr jun jul aug sep sept oct nov dec
today tomorrow yesterday tonight utc pm`;

const CONVERSATION = `hey hi hello bye goodbye thanks thank please sorry yes yeah yep yup nope ok okay oh ah aw aww wow
whoa woah hmm haha lol btw fyi omg well sure congrats congratulations cheers dear mr mrs ms dr user assistant system
always never sometimes often maybe perhaps anyway however although though since unless plus still even already instead
every everyone everything everybody someone something anyone anything nothing nobody none another many much several
one two three four five six seven eight nine ten twelve twenty hundred half last next let lets don didn doesn isn wasn won couldn wouldn shouldn haven gonna gotta yo mine
definitely recently finally actually really usually currently lately luckily unfortunately hopefully`;

const OPENERS = `good great nice cool awesome glad happy best first second new old life things people family time work
note warning error info debug todo task step result output input status summary reason fix use run add set get got
keep make made take took check call ask try see look find read write send put go went come give tell start stop
retry remove delete update create build test avoid prefer remember need want love like hope wish feel think know sounds looks
seems likes loves prefers lives works wants needs uses hates owns enjoys met saw found bought`;

function wordsOf(list: string): string[] {
  return list.split(/\s+/);
}

/** Capitalised by convention or for emphasis, wherever they stand. */
export const NEVER_NAMES: ReadonlySet<string> = new Set([
  ...STOP_WORDS,
  ...wordsOf(CALENDAR),
  ...wordsOf(CONVERSATION),
]);

/** Capitalised only because they open a sentence. Elsewhere they can be part of a name. */
export const SENTENCE_OPENERS: ReadonlySet<string> = new Set(wordsOf(OPENERS));
