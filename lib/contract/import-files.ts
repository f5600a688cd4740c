// Which files of a folder hold memories. The CLI asks it of a folder and the server of a zip, so both read the same.

export const MARKDOWN_NAME = /\.(md|mdc|markdown|cursorrules|windsurfrules|clinerules)$/i;
export const VAULT_MARK = ".obsidian/";

const DATA_NAME = /\.(jsonl?|ndjson|csv|tsv|md|markdown|txt|af)(\.gz)?$/i;
const HIDDEN = /(^|\/)(node_modules\/|\.(?!(claude|cursor)\/|(cursor|windsurf|cline)rules$))/;
const RULE_FILE =
  /(^|\/)((CLAUDE(\.local)?|AGENTS(\.override)?|GEMINI)\.md|\.(cursor|windsurf|cline)rules|\.(claude|cursor)\/rules\/.*\.mdc?)$/;
const PROJECT_MARK =
  /^((CLAUDE|AGENTS|GEMINI)\.md$|\.(cursor|windsurf|cline)rules$|\.claude\/|\.cursor\/rules\/)/;
const AGENT_MEMORY = /^((\.claude\/)?(rules|memory)\/.*|MEMORY|USER)\.md$/;
const OPENMEMORY = /(^|\/)memories\.jsonl\.gz$/;
const CHATS = /(^|\/)conversations([-_ ]?\d+)?\.json$/;
const CHAT_MEMORIES = /(^|\/)memories(\/[^/]+)?\.json$/;

export interface Choice {
  /** `notes` is mostly Markdown, and `files` is anything else. */
  kind: "export" | "project" | "vault" | "notes" | "files";
  paths: string[];
}

/** A zip of a folder has that folder's name before every path. */
function wrapperOf(paths: string[]): string {
  const [wrapper = ""] = /^[^/]+\//.exec(paths[0] ?? "") ?? [];
  return !/^\.(claude|cursor)\/$/.test(wrapper) && paths.every((path) => path.startsWith(wrapper))
    ? wrapper
    : "";
}

/** A path that ends in a slash is a folder. With `markdownOnly`, every note is read, whatever lies beside it. */
export function chooseFiles(all: string[], markdownOnly = false): Choice {
  const { length } = wrapperOf(all);
  const shown = all.filter((path) => !HIDDEN.test(path.slice(length)));
  const matching = (...patterns: RegExp[]): string[] =>
    shown.filter((path) => patterns.some((pattern) => pattern.test(path.slice(length))));

  const notes = matching(MARKDOWN_NAME);
  if (markdownOnly || all.some((path) => path.startsWith(VAULT_MARK, length)))
    return { kind: "vault", paths: notes };
  if (matching(PROJECT_MARK).length > 0) {
    const paths = matching(RULE_FILE, AGENT_MEMORY);
    if (paths.length > 0) return { kind: "project", paths };
  }
  // Other products' archives hold the same memories twice, and files that are not memories at all.
  if (matching(OPENMEMORY).length > 0) return { kind: "export", paths: matching(OPENMEMORY) };
  if (matching(CHATS).length > 0) return { kind: "export", paths: matching(CHATS, CHAT_MEMORIES) };
  const paths = matching(MARKDOWN_NAME, DATA_NAME);
  return { kind: 2 * notes.length > paths.length ? "notes" : "files", paths };
}

/** The chosen files whose `@` includes are followed. */
export function filesThatInclude({ kind, paths }: Choice): string[] {
  return kind === "project" ? paths : paths.filter((path) => RULE_FILE.test(path));
}
