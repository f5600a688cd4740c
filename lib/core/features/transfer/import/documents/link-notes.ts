import { and, isNotNull, sql } from "drizzle-orm";
import { resolvePath } from "@/lib/contract/import-includes";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { normalize } from "@/lib/core/kernel/text/normalize";
import { type NewLink, removeLinks } from "@/lib/core/memory/links/links";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { visible } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";
import { memories } from "@/lib/db/schema/memories";
import { breathe } from "../../breathe";
import { inPages } from "../../pieces";
import { importLinks } from "../import-links";
import type { StagedLink } from "../records";
import type { Tally } from "../tally";
import type { WrittenFile } from "./outline";

const WIKI_LINK = "wiki_link";

interface Note {
  name: string;
  aliases: string[];
  sections: { key: string; headings: string[] }[];
}

function folded(name: string): string {
  return normalize(name, "NFC").trim().toLowerCase();
}

/** A heading as a link spells it: as written, or with hyphens and no punctuation. */
function slug(heading: string): string {
  return folded(heading).replace(/[^\p{L}\p{N}]/gu, "");
}

function parseTarget(target: string): { path: string; heading?: string } {
  const [path = "", ...headings] = target.split("#");
  return { path: folded(path).replace(/\.md$/, ""), heading: headings.at(-1) };
}

/** Finds a note as Obsidian does: by its path from the linking note, by the end of its path, or by an alias. */
class NoteIndex {
  private readonly byPath = new Map<string, Note>();
  private readonly byEnding = new Map<string, Note>();
  private readonly headings = new Map<Note, Map<string, string>>();

  /** Notes that were added earlier win, and then those nearer the top of the folder. */
  add(notes: Note[]): void {
    const offer = (map: Map<string, Note>, name: string, note: Note): unknown =>
      map.has(name) || map.set(name, note);
    const sorted = notes
      .filter(({ sections }) => sections.length > 0)
      .map((note) => ({ note, steps: folded(note.name).split("/") }))
      .sort((a, b) => a.steps.length - b.steps.length);
    for (const { note, steps } of sorted) {
      offer(this.byPath, steps.join("/"), note);
      for (const start of steps.keys()) offer(this.byEnding, steps.slice(start).join("/"), note);
    }
    for (const { note } of sorted)
      for (const alias of note.aliases) offer(this.byEnding, folded(alias), note);
  }

  find(from: Note, target: string): string | undefined {
    const { path, heading } = parseTarget(target);
    const nearby = this.byPath.get(resolvePath(folded(from.name), path) ?? "");
    const note = path === "" ? from : (nearby ?? this.byEnding.get(path.replace(/^\//, "")));
    if (!note) return undefined;
    return (heading ? this.headingsOf(note).get(slug(heading)) : undefined) ?? note.sections[0]?.key;
  }

  /** The first section under each heading. */
  private headingsOf(note: Note): Map<string, string> {
    const keys =
      this.headings.get(note) ??
      new Map(
        note.sections
          .toReversed()
          .flatMap(({ key, headings }) => headings.map((one) => [slug(one), key] as const)),
      );
    this.headings.set(note, keys);
    return keys;
  }
}

/** Turns links between notes into links between memories, and drops those that a changed section no longer has. */
export async function linkNotes(ctx: BankContext, files: WrittenFile[], tally: Tally): Promise<void> {
  const index = new NoteIndex();
  index.add(files);
  const sections = files.flatMap((file) =>
    file.sections.filter(({ outcome }) => outcome !== "skipped").map((section) => ({ file, ...section })),
  );
  const missing = new Set<string>();
  for (const { file, links } of sections) {
    await breathe();
    for (const target of links)
      if (!index.find(file, target)) missing.add(parseTarget(target).path.replace(/^.*\//, ""));
  }
  index.add(await notesInBank(ctx, [...missing]));

  for (const page of inPages(sections)) {
    const wanted: StagedLink[] = [];
    for (const { file, key, links, place } of page) {
      await breathe();
      for (const to of links.map((target) => index.find(file, target))) {
        if (!to)
          tally.reading.warn(
            "A link to a note that is in neither the upload nor the bank stays as text.",
            place,
          );
        else if (to !== key) wanted.push({ place, link: { from: key, type: WIKI_LINK, to } });
      }
    }
    const changed = page.filter(({ outcome }) => outcome === "updated").map(({ key }) => key);
    await dropOthers(ctx, changed, wanted);
    for (const links of inPages(wanted)) await importLinks(ctx, links, tally);
  }
}

/** The first section of each document whose name ends in one of these. */
async function notesInBank(ctx: BankContext, names: string[]): Promise<Note[]> {
  if (names.length === 0) return [];
  const { document_id, document_position, key } = memories;
  const lastStep = sql`lower(regexp_replace(${document_id}, '^.*/', '') collate "default")`;
  const rows = await ctx.db
    .selectDistinctOn([document_id], { document_id, key })
    .from(memories)
    .where(
      and(
        visible(ctx),
        IN_FORCE,
        isNotNull(document_id),
        sql`${lastStep} = any(${sql.param(names)}::text[])`,
      ),
    )
    .orderBy(document_id, document_position);
  return rows.map((row) => ({
    name: row.document_id ?? "",
    aliases: [],
    sections: [{ key: row.key, headings: [] }],
  }));
}

async function dropOthers(ctx: BankContext, fromKeys: string[], wanted: StagedLink[]): Promise<void> {
  if (fromKeys.length === 0) return;
  const bank = ctx.bank.id;
  const { rows } = await ctx.db.execute<NewLink & { from_key: string; to_key: string }>(sql`
    select changed.key as from_key, link.*, (select key from memories where bank_id = ${bank} and id = link.to_id) as to_key
    from unnest(${sql.param(fromKeys)}::text[]) changed (key)
    cross join lateral (select id from memories where bank_id = ${bank} and key = changed.key ${AS_WRITTEN}) source
    cross join lateral (
      select from_id, type, to_id from links
      where bank_id = ${bank} and from_id = source.id and type = ${WIKI_LINK} ${AS_WRITTEN}) link`);
  const kept = new Set(wanted.map(({ link }) => JSON.stringify([link.from, link.to])));
  await removeLinks(
    ctx,
    rows
      .filter(({ from_key, to_key }) => !kept.has(JSON.stringify([from_key, to_key])))
      .map(({ from_id, type, to_id }) => ({ from_id, type, to_id })),
  );
}
