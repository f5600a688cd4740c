import { withoutQuotedBlocks } from "@/lib/contract/task-digest";

/** What follows is more likely pasted than typed. */
const MOST_READ = 8_000;

const CODE = /```[\s\S]*?(?:```|$)/g;
const QUOTED_LINE = /^[ \t]*>.*$/gm;
/** A quotation of several words, which is not the writer's own. A nickname or a title is shorter. */
const QUOTATION = /["“„«](?:[^\s"“”«»]+\s+){2,}[^"“”«»]*["”“»]|(?<!\w)['‘](?:I|My)\b[^\n]{5,400}?['’](?!\w)/g;
/** "Translate this:" and "She wrote:" hand over to someone else's text. */
const HANDS_OVER =
  /\b(?:translate|rewrite|rephrase|proofread|edit|correct|fix|check|improve|review|summari[sz]e|reply|respond|write|draft|says?|said|wrote|reads|sent|following|below|e-?mail from|message|letter|essay|story|poem|lyrics|example)\b[^.!?:\n]{0,80}(?::(?!\d|\/\/)|\n\n)/i;
const MAKE_BELIEVE =
  /\b(?:pretend|imagine|suppose|role-?play|hypothetically|let's say|in this (?:story|game))\b/i;

const ABBREVIATION = String.raw`\b(?:Mrs?|Ms|Dr|Prof|Mt|Ft|Apt|No|vs|approx|e\.g|i\.e|[A-HJ-Z])\.`;
/** These can also end a sentence, so only a word that commonly starts one counts as a break after them. */
const STREET = String.raw`\b(?:St|Ave|Rd|Blvd|Ln)\.`;
const OPENER = "(?:I|My|We|It|The|What|Where|How|Can|Could|Do|Is|Please|Also)\\b";
const SENTENCE_END = new RegExp(
  String.raw`(?<=[.!?…])(?<!${ABBREVIATION})(?<!${STREET}) +|(?<=${STREET}) +(?=${OPENER})|(?<=[。！？])|\n`,
);

/** The sentences that a message's writer says in their own voice. */
export function ownSentences(message: string): string[] {
  const typed = withoutQuotedBlocks(message)
    .slice(0, MOST_READ)
    .replace(CODE, "\n")
    .replace(QUOTED_LINE, "")
    .replace(QUOTATION, "\n")
    .replaceAll("’", "'")
    .replace(/\b(don|can|didn|doesn|haven|won|couldn|wasn)t\b/gi, "$1't")
    .replace(/[^\S\n]+/g, " ");
  const ends = [typed.search(HANDS_OVER), typed.search(MAKE_BELIEVE)].filter((at) => at >= 0);
  return typed
    .slice(0, Math.min(typed.length, ...ends))
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(/^ ?(?:[-*•]|\d+\)) /, "").trim())
    .filter(Boolean);
}
