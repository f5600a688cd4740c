/** Something in a file that the person importing it must fix. */
export class FileProblem extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function fieldProblem(field: string, message: string): FileProblem {
  return new FileProblem(`${field}: ${message}`);
}

/** A value as a message shows it: on one line, and short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
