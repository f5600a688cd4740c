// Edits to a person's settings. Each touches only its own text, so removing what was added gives the same bytes back.
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parse,
  parseTree,
} from "jsonc-parser";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject } from "@/lib/contract/json";

const OPTIONS = { allowTrailingComma: true };

export function unreadable(path: string, problem: string): CairnError {
  return new CairnError(
    "invalid_input",
    `${path} ${problem}. Nothing was changed. Fix it, then run this again.`,
  );
}

export class JsonFile {
  text: string;

  constructor(
    readonly path: string,
    text: string | undefined,
  ) {
    this.text = text?.trim() ? text : "{}\n";
    const errors: ParseError[] = [];
    // An editor may have put a byte order mark first.
    const value: unknown = parse(this.text.replace(/^\uFEFF/, " "), errors, OPTIONS);
    if (errors[0])
      throw unreadable(
        path,
        `is not valid JSON at line ${this.text.slice(0, errors[0].offset).split("\n").length}`,
      );
    if (!isPlainObject(value)) throw unreadable(path, "does not hold a JSON object");
  }

  get(at: JSONPath): unknown {
    const node = this.nodeAt(at);
    return (
      node &&
      JSON.parse(JSON.stringify(parse(this.text.slice(node.offset, node.offset + node.length), [], OPTIONS)))
    );
  }

  /** The items of a list, or none if it is missing. */
  list(at: JSONPath): unknown[] {
    const value = this.get(at) ?? [];
    if (!Array.isArray(value))
      throw unreadable(this.path, `has something other than a list at ${at.join(".")}`);
    return value;
  }

  /** Replaces the value there, or adds it after its siblings, with any parents that are missing. */
  set(at: JSONPath, value: unknown): void {
    const [present, parent, name] = [this.nodeAt(at), this.nodeAt(at.slice(0, -1)), at.at(-1)];
    if (present) this.splice(present.offset, present.offset + present.length, this.print(value, at.length));
    else if (!parent) this.set(at.slice(0, -1), typeof name === "string" ? { [name]: value } : [value]);
    else if (parent.type !== (typeof name === "string" ? "object" : "array"))
      throw unreadable(this.path, `has an unexpected value at ${at.slice(0, -1).join(".")}`);
    else {
      const label = typeof name === "string" ? `${JSON.stringify(name)}: ` : "";
      const member = this.newLine(at.length) + label + this.print(value, at.length);
      const last = parent.children?.at(-1);
      if (last) this.splice(last.offset + last.length, last.offset + last.length, `,${member}`);
      else this.splice(parent.offset + 1, parent.offset + 1, member + this.newLine(at.length - 1));
    }
  }

  /** Removes the value there, and each parent that it leaves empty. */
  remove(at: JSONPath): void {
    const found = this.nodeAt(at);
    const member = found?.parent?.type === "property" ? found.parent : found;
    const parent = member?.parent;
    if (!member || !parent?.children) return;
    const index = parent.children.indexOf(member);
    const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
    if (before) {
      const gap = this.text.slice(before.offset + before.length, member.offset);
      // A comment between the two is the person's.
      const kept = /\/[/*]/.test(gap) ? gap.replace(",", "") : "";
      this.splice(before.offset + before.length, member.offset + member.length, kept);
    } else if (after)
      this.splice(member.offset, this.text.indexOf(",", member.offset + member.length) + 1, "");
    else if (at.length > 1) this.remove(at.slice(0, -1));
    else {
      const rest = this.text.slice(member.offset + member.length).replace(/^\s*,?(\r?\n)?/, "");
      this.text = this.text.slice(0, member.offset).replace(/(?<=\{)\s+$/, "") + rest;
    }
  }

  private nodeAt(at: JSONPath): Node | undefined {
    return findNodeAtLocation(parseTree(this.text, [], OPTIONS) as Node, at);
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
  }

  private get indent(): string {
    return /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? "  ";
  }

  private newLine(depth: number): string {
    return (this.text.includes("\r\n") ? "\r\n" : "\n") + this.indent.repeat(depth);
  }

  private print(value: unknown, depth: number): string {
    return JSON.stringify(value, null, this.indent).replaceAll("\n", this.newLine(depth));
  }
}
