import { withoutQuotedBlocks } from "@/lib/contract/task-digest";
import { redact } from "@/lib/core/memory/gate/redactor";

export const ASKED = "User: ";
export const ANSWERED = "Assistant: ";

const SECRET_NAME =
  "(?:password|passwd|passphrase|secret|token|api[ _-]?key|(?:access|private|secret)[_-]?key)";
/**
 * People paste settings and headers into prompts, and nobody chose to save these. So a turn also loses what only its
 * label gives away, which would be too bold for a memory. The first group of each is kept.
 */
const LABELLED = [
  /((?:PASSWORD|PASSWD|_PASS|SECRET|TOKEN|_KEY)=["']?)(?![$<[])[^\s"']{4,}/g,
  new RegExp(`(${SECRET_NAME}["']?[ \\t]{0,3}[:=][ \\t]{0,3}["'])(?![$<[])[^\\s"']{4,}`, "gi"),
  new RegExp(
    `(${SECRET_NAME}(?:[ \\t]{0,3}[:=][ \\t]{0,3}| is )\`?)(?![$<[])(?=[^\\s"'\`]{0,200}\\d)[^\\s"'\`]{6,}`,
    "gi",
  ),
  /(\b(?:Bearer|Authorization: Basic) )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{12,}/gi,
  /(:\/\/[^\s:/@]{0,100}:)(?![$<[])[^\s/@]{1,200}(?=@)/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /()(?<![\w-])sk-(?=[\w-]{0,200}\d)[\w-]{20,}/g,
];

/** Keeps a long text's start and its end, where a question or a conclusion usually is. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const tail = Math.floor(most / 4);
  return `${text.slice(0, most - tail)} […] ${text.slice(-tail)}`.toWellFormed();
}

/** One side of a turn without credentials or the memories that it quotes. */
export function cleanText(text: string | undefined, most: number): string {
  const known = redact(withoutQuotedBlocks(text ?? ""));
  const redacted = LABELLED.reduce((rest, pattern) => rest.replace(pattern, "$1[redacted:secret]"), known);
  return shorten(redacted.trim(), most);
}

export function conversationDocument(conversation: string): string {
  return `conversation-${conversation}`;
}
