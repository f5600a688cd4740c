import { FileProblem } from "../problems";
import { type Line, MAX_RECORD_LENGTH, recordTooLong } from "./lines";

/**
 * Cuts streamed JSON into the source text of its values, with their line numbers. It finds only where a value ends:
 * parsing is left to the one parser that checks numbers, which streaming libraries would round first.
 */
export class JsonCursor {
  line = 1;
  private chunk = "";
  private at = 0;
  private previous = "";

  constructor(private readonly chunks: AsyncIterator<string>) {}

  /** The next character that is not white space, or "" at the end. */
  async peek(): Promise<string> {
    do {
      for (; this.at < this.chunk.length; this.advance()) {
        const char = this.chunk.charAt(this.at);
        if (char.trim() !== "") return char;
      }
    } while (await this.refill());
    return "";
  }

  async accept(char: string): Promise<boolean> {
    if ((await this.peek()) !== char) return false;
    this.advance();
    return true;
  }

  async takeLine(): Promise<Line> {
    return this.takeUntil((char) => (char === "\n" || char === "\r" ? "before" : undefined));
  }

  async takeValue(): Promise<Line> {
    const first = await this.peek();
    if (first === "") throw new FileProblem("The JSON ends too early. The file may be cut short.", this.line);
    if (!'{["'.includes(first)) {
      return this.takeUntil((char) => (",]}\r\n".includes(char) ? "before" : undefined));
    }
    let depth = 0;
    let inString = false;
    let escaped = false;
    return this.takeUntil((char) => {
      if (inString) {
        if (char === "\n") return "after"; // Invalid: stop here so that the parser reports this line.
        if (escaped) escaped = false;
        else if (char === "\\") escaped = true;
        else if (char === '"') inString = false;
      } else if (char === '"') inString = true;
      else if (char === "{" || char === "[") depth += 1;
      else if (char === "}" || char === "]") depth -= 1;
      return depth === 0 && !inString ? "after" : undefined;
    });
  }

  private async takeUntil(endsAt: (char: string) => "before" | "after" | undefined): Promise<Line> {
    const { line } = this;
    let text = "";
    do {
      const start = this.at;
      while (this.at < this.chunk.length) {
        const end = endsAt(this.chunk.charAt(this.at));
        if (end !== "before") this.advance();
        if (end) return { text: text + this.chunk.slice(start, this.at), line };
      }
      text += this.chunk.slice(start);
      if (text.length > MAX_RECORD_LENGTH) throw recordTooLong(line);
    } while (await this.refill());
    return { text, line };
  }

  private advance(): void {
    const char = this.chunk.charAt(this.at++);
    if (char === "\r" || (char === "\n" && this.previous !== "\r")) this.line += 1;
    this.previous = char;
  }

  private async refill(): Promise<boolean> {
    const next = await this.chunks.next();
    this.chunk = next.done ? "" : next.value;
    this.at = 0;
    return !next.done;
  }
}
