// The API words its refusals for programs and agents. This is the one place that words them for a person.
import { formatBytes } from "@/components/ui/format";
import type { ErrorBody } from "@/lib/contract/errors";

/** Fields whose label is not just their name with spaces. */
const LABELS: Record<string, string> = {
  after: "start time",
  before: "end time",
  contextual_age_days: "days unchanged for contextual memories",
  contextual_idle_days: "days unused for contextual memories",
  depends_on: "dependency",
  document_id: "document",
  expires_at: "expiry",
  if_version: "version",
  longterm_age_days: "days unchanged for long-term memories",
  longterm_idle_days: "days unused for long-term memories",
  max_bytes: "size limit",
  max_tokens: "cap in bytes",
  memory_at: "time it happened",
  memory_keys: "selection",
  memory_type: "type",
  parent_key: "parent",
  plan_key: "plan's key",
  plan_summary: "plan's summary",
  run_id: "run",
  session_idle_days: "days for idle sessions",
  source_task_id: "source task",
  summarize_after_messages: "number of messages",
  thread_id: "thread",
  thread_max_tokens: "token limit for threads",
  trace_days: "days for traces",
  version_days: "days for old versions",
  working_age_days: "days unchanged for working memories",
  working_idle_days: "days unused for working memories",
};

const TYPES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  array: "a list",
  object: "a JSON object",
  record: "a JSON object",
};

type Rewording = [pattern: RegExp, plain: string | ((...found: string[]) => string)];

/** The validator's complaints, as the rest of a sentence about the field. */
const COMPLAINTS: Rewording[] = [
  [/^Too small: expected (?:string|array) to have >=1 .*/, "must not be empty"],
  [/^Too small: expected \w+ to have >=(\d+ \w+).*/, "must have at least $1"],
  [/^Too big: expected \w+ to have <=(\d+ \w+).*/, "must have at most $1"],
  [/^Too small: expected \w+ to be >=(\S+)/, "must be at least $1"],
  [/^Too small: expected \w+ to be >(\S+)/, "must be more than $1"],
  [/^Too big: expected \w+ to be <=(\S+)/, "must be at most $1"],
  [/^Too big: expected \w+ to be <(\S+)/, "must be less than $1"],
  [/^Invalid input: expected (\w+), received .*/, (_, type = "") => `must be ${TYPES[type] ?? "filled in"}`],
  [/^Invalid option: .*/, "must be one of the choices offered"],
  [/^(?:Invalid|Too small|Too big)\b.*/, "is not valid"],
];

const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

/** Advice that only a program can follow. */
const ADVICE: Rewording[] = [
  [/^Memory not found: .*/, "This memory is gone. It may have been deleted."],
  [/^This bank has no (check|proposal) .*/, "This $1 is gone. It may have been deleted."],
  [/^Proposal \S+ was already (\w+)\..*/, "This proposal was already $1."],
  [
    /^(Plan|Task) not found: .*/,
    (_, what = "") => `This ${what.toLowerCase()} is gone. It may have been removed.`,
  ],
  [/^No memories found to consolidate\..*/, "These memories are gone, or already archived."],
  [/^Say what to roll back: .*/, "Choose what to roll back, such as a key, a run or a time."],
  [/^email is the owner's\./, "That is the owner's email."],
  [/^after is later than before,/, "The start is later than the end,"],
  [/ Read it, then send its version as if_version\.$/, ""],
  [/, or must first be created with PUT .*/, "."],
  [/ List (?:the|your|its) [^.]*\.$/, ""],
  [/, or leave it out\.$/, ", or leave it empty."],
  [/ Send fewer( at a time)?\.$/, " Choose fewer."],
  [/ Send it as a string\.$/, " Put it in quotes."],
  [/ and send the rest again\.$/, " and try again."],
  [new RegExp(`"${UUID}"`, "g"), "this memory"],
];

const QUOTED = /("(?:[^"\\]|\\.)*")/;
const PATH = /^[a-z][a-z_]*(?:\[\d+\]|\.[a-z_]+)*/;
/** How a sentence goes on after the name of a field. */
const AFTER_FIELD = /^(?::| (?:is|are|has|must|would|names|cannot|holds|held)\b| ")/;

function reword(text: string, rewordings: Rewording[]): string {
  return rewordings.reduce(
    (result, [pattern, plain]) =>
      typeof plain === "string" ? result.replace(pattern, plain) : result.replace(pattern, plain),
    text,
  );
}

function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function labelOf(path: string): string {
  const name = path.replace(/\[\d+\]/g, "").replace(/^.*\./, "");
  return Object.hasOwn(LABELS, name) ? String(LABELS[name]) : name.replaceAll("_", " ");
}

/** Text in quotes is someone's own, and stays as it is. */
function withoutApiWords(text: string): string {
  const plain = (part: string): string =>
    part
      .replace(/(?<=^|\s)[a-z]+(?:_[a-z]+)+(?=[.,]?(?:\s|$))/g, (word) =>
        Object.hasOwn(LABELS, word) ? `the ${LABELS[word]}` : word,
      )
      .replace(/\b(\d{4,}) bytes\b/g, (_, bytes) => formatBytes(Number(bytes)));
  return reword(text, ADVICE)
    .split(QUOTED)
    .map((part, at) => (at % 2 === 0 ? plain(part) : part))
    .join("");
}

/** The API gives each faulty field a sentence or two that start with its name. */
function sentencesByField(error: string, fields: string[]): string[] {
  const starts = [0];
  for (const field of fields.slice(1)) {
    const at = error.indexOf(`. ${field}`, starts.at(-1));
    if (field && at !== -1) starts.push(at + 2);
  }
  return starts.map((start, place) => error.slice(start, starts[place + 1]).trim());
}

function aboutWhole({ code, current_version, missing }: ErrorBody): string | undefined {
  if (code === "version_conflict")
    return current_version === 0
      ? "This memory has been deleted meanwhile, so nothing was changed."
      : "This memory has changed meanwhile, so nothing was saved. Look at it again, then retry.";
  if (missing === "bank") return "This bank is gone, or is not shared with you.";
}

export interface PlainError {
  message: string;
  /** By the field's path in the input. */
  problems: Map<string, string>;
}

export function inPlainWords(body: ErrorBody): PlainError {
  const problems = new Map<string, string>();
  const whole = aboutWhole(body);
  if (whole) return { message: whole, problems };

  const fields = Array.isArray(body.fields) ? body.fields.map(String) : [];
  const sentences = sentencesByField(reword(body.error, ADVICE), fields).map((sentence) => {
    const field =
      fields.findLast(
        (one) => one && sentence.startsWith(one) && AFTER_FIELD.test(sentence.slice(one.length)),
      ) ?? PATH.exec(sentence)?.[0];
    const rest = sentence.slice(field?.length);
    if (!field || !AFTER_FIELD.test(rest)) {
      const plain = withoutApiWords(sentence);
      return plain[0] === sentence[0] ? plain : capitalize(plain);
    }
    const said = withoutApiWords(`${reword(rest.replace(/^:? |\.$/g, ""), COMPLAINTS)}.`);
    const isOwnSentence = rest.startsWith(":") && !/^(must|is) /.test(said);
    const named = isOwnSentence ? capitalize(said) : `The ${labelOf(field)} ${said}`;
    problems.set(field, said.startsWith("must ") ? capitalize(said) : named);
    return named;
  });
  return { message: [...new Set(sentences)].join(" "), problems };
}
