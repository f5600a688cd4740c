// A text's first and last tokens open and close it, so every part that a model reads keeps both.

/** Parts of about one size, none over `limit`, that together hold every token. */
export function windowsOf(tokens: number[], limit: number): number[][] {
  if (tokens.length <= limit) return [tokens];
  const body = tokens.slice(1, -1);
  const count = Math.ceil(body.length / (limit - 2));
  const edge = (index: number): number => Math.round((index * body.length) / count);
  return Array.from({ length: count }, (_, index) => [
    ...tokens.slice(0, 1),
    ...body.slice(edge(index), edge(index + 1)),
    ...tokens.slice(-1),
  ]);
}

export function bothEndsOf(tokens: number[], limit: number): number[] {
  if (tokens.length <= limit) return tokens;
  const half = Math.floor(limit / 2);
  return [...tokens.slice(0, limit - half), ...tokens.slice(-half)];
}

export function startOf(tokens: number[], limit: number): number[] {
  return tokens.length <= limit ? tokens : [...tokens.slice(0, limit - 1), ...tokens.slice(-1)];
}
