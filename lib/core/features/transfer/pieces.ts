export const PAGE_ROWS = 500;
export const PIECE_BYTES = 4 * 1024 * 1024;

/** Groups rows by their size, so that a run of large ones is not fetched all at once. */
export function inPieces<Row extends { size: number }>(rows: Row[]): Row[][] {
  const pieces: Row[][] = [];
  let room = 0;
  for (const row of rows) {
    if (row.size > room || pieces.length === 0) {
      pieces.push([]);
      room = PIECE_BYTES;
    }
    pieces.at(-1)?.push(row);
    room -= row.size;
  }
  return pieces;
}

export function* inPages<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += PAGE_ROWS) yield rows.slice(start, start + PAGE_ROWS);
}

export function groupBy<Row>(rows: Row[], nameOf: (row: Row) => string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const group = groups.get(nameOf(row)) ?? [];
    group.push(row);
    groups.set(nameOf(row), group);
  }
  return groups;
}
