import { CUTOFFS, type Result } from "./run-contender";

export function markdownTable(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function raceTable(results: Result[]): string {
  const shares = (values: Result["recall"]): string =>
    CUTOFFS.map((cutoff) => values[cutoff].toFixed(3)).join(" / ");
  return markdownTable(
    [
      "",
      "Recall @5 / 10 / 20",
      "Hit rate @5 / 10 / 20",
      "Ingest, turns/s",
      "p50, ms",
      "p95, ms",
      "Warm p95",
      "Memory, MB",
      "Start, s",
    ],
    results.map((result) => [
      result.name,
      shares(result.recall),
      shares(result.hit),
      result.turnsPerSecond.toFixed(0),
      result.p50.toFixed(1),
      result.p95.toFixed(1),
      result.warmP95.toFixed(1),
      result.megabytes.toFixed(0),
      result.startSeconds.toFixed(1),
    ]),
  );
}

const PANELS = [
  { title: "Recall@10 (higher is better)", valueOf: (result: Result) => result.recall[10], digits: 3 },
  { title: "p95, ms (lower is better)", valueOf: (result: Result) => result.p95, digits: 1 },
  {
    title: "Ingest, turns/s (higher is better)",
    valueOf: (result: Result) => result.turnsPerSecond,
    digits: 0,
  },
];
const SIZE = { labels: 230, panel: 230, bar: 170, row: 26, top: 44 };

/** An SVG with one bar for each contender in each panel. */
export function raceChart(results: Result[]): string {
  const rowTop = (row: number): number => SIZE.top + row * SIZE.row;
  const labels = results.map(({ name }, row) => `<text x="16" y="${rowTop(row) + 13}">${name}</text>`);
  const panels = PANELS.flatMap(({ title, valueOf: measure, digits }, column) => {
    const left = SIZE.labels + column * SIZE.panel;
    const largest = Math.max(...results.map(measure));
    const bars = results.map((result, row) => {
      const width = Math.max(1, Math.round((SIZE.bar * measure(result)) / largest));
      const fill = result.name.startsWith("Cairn") ? "#0f766e" : "#a1a1aa";
      const bar = `<rect x="${left}" y="${rowTop(row)}" width="${width}" height="17" rx="2" fill="${fill}"/>`;
      return `${bar}<text x="${left + width + 6}" y="${rowTop(row) + 13}">${measure(result).toFixed(digits)}</text>`;
    });
    return [`<text x="${left}" y="28" font-weight="600">${title}</text>`, ...bars];
  });
  const [width, height] = [SIZE.labels + PANELS.length * SIZE.panel + 16, rowTop(results.length) + 10];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#27272a" role="img">`,
    "<title>Recall, latency and ingest rate of each contender</title>",
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    ...labels,
    ...panels,
    "</svg>\n",
  ].join("\n");
}
