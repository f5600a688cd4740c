import { isPlainObject } from "@/lib/contract/json";
import { matchCredentials } from "./credential-rules";

const MARKER = "[redacted:";
const EXCERPT = { before: 60, after: 120 };
const FIELD_NAME_CHARS = 40;
/** Each one costs a pass over every text. */
const MOST_REPEATS_SOUGHT = 100;

/** Replaces credentials with `[redacted:<rule>]`, and remembers what it has replaced. */
export class Redactor {
  /** Each credential so far, with the rule that found it. */
  readonly secrets = new Map<string, string>();
  /** The redacted text around the first one. */
  excerpt = "";

  get rules(): string[] {
    return [...new Set(this.secrets.values())].sort();
  }

  /** Any JSON without its credentials. What holds none is given back as the same object. */
  redact<T>(value: T): T {
    const known = this.secrets.size;
    const redacted = this.walk(value, "");
    // A secret that only its label gives away may also stand unlabelled in a part already passed.
    return (this.secrets.size > known ? this.walk(redacted, "") : redacted) as T;
  }

  private walk(value: unknown, field: string): unknown {
    if (typeof value === "string") return this.redactText(value, field);
    if (Array.isArray(value)) {
      const items = value.map((item) => this.walk(item, field));
      return items.some((item, index) => item !== value[index]) ? items : value;
    }
    return isPlainObject(value) ? this.redactObject(value) : value;
  }

  private redactObject(object: Record<string, unknown>): Record<string, unknown> {
    const fields = new Map<string, unknown>();
    let changed = false;
    for (const [name, item] of Object.entries(object)) {
      const [newName, newItem] = [this.redactText(name, ""), this.walk(item, name)];
      changed ||= newName !== name || newItem !== item;
      // Two names that were credentials now read the same.
      fields.set(fields.has(newName) ? `${newName} ${fields.size}` : newName, newItem);
    }
    return changed ? Object.fromEntries(fields) : object;
  }

  private redactText(text: string, field: string): string {
    // Some credentials are known only by the name of the field that holds them.
    const label = /secret/i.test(field) ? `${field.slice(-FIELD_NAME_CHARS)}=` : "";
    let redacted = "";
    let done = 0;
    for (const match of matchCredentials(label + text)) {
      const [start, end] = [Math.max(0, match.start - label.length), match.end - label.length];
      if (end <= done) continue;
      this.secrets.set(text.slice(start, end), match.rule);
      if (start >= done) redacted += `${text.slice(done, start)}${MARKER}${match.rule}]`;
      done = end;
    }
    if (this.secrets.size === 0) return text;
    redacted = this.withoutRepeats(redacted + text.slice(done));
    if (redacted !== text) this.excerpt ||= excerptOf(redacted);
    return redacted;
  }

  private withoutRepeats(text: string): string {
    let redacted = text;
    let sought = 0;
    for (const [secret, rule] of this.secrets) {
      if (++sought > MOST_REPEATS_SOUGHT) break;
      redacted = redacted.replaceAll(secret, `${MARKER}${rule}]`);
    }
    return redacted;
  }
}

function excerptOf(redacted: string): string {
  const at = redacted.indexOf(MARKER);
  const [start, end] = [Math.max(0, at - EXCERPT.before), at + EXCERPT.after];
  return `${start > 0 ? "…" : ""}${redacted.slice(start, end).toWellFormed()}${end < redacted.length ? "…" : ""}`;
}

export function redact<T>(value: T): T {
  return new Redactor().redact(value);
}
