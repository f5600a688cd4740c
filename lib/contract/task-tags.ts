import { CairnError } from "./errors";
import type { BankKind } from "./schemas/common";

export const MAX_TASK_TAGS = 16;
const MAX_TAG_CHARACTERS = 128;
const TASK_TAG =
  /^(?:(?:branch|stream):[^\s\p{Cc}]+|source:(?:chat|run|reflection|import)|scope:(?:main|branch))$/u;
const VOCABULARY = "branch:X, stream:X, source:chat|run|reflection|import or scope:main|branch";

export type TagMatch = "any" | "all" | "any_strict" | "all_strict" | "exact";

/** A condition on a memory's tags. `any` and `all` also admit untagged memories; a leaf defaults to `any_strict`. */
export type TagFilter =
  | { tags: string[]; match?: TagMatch }
  | { prefix: string }
  | { and: TagFilter[] }
  | { or: TagFilter[] }
  | { not: TagFilter };

/** `configured` tags come from whoever set up the task; `tool` tags come from the model. */
export interface TaskTags {
  configured: readonly string[];
  tool: readonly string[];
}

/** Whether a tag is in task memory's fixed vocabulary. */
export function isTaskTag(tag: string): boolean {
  return TASK_TAG.test(tag) && [...tag].length <= MAX_TAG_CHARACTERS;
}

/** Whether a tag only names a subject. A malformed branch is no topic: taken for one, its memory would reach every branch. */
export function isTopicTag(tag: string): boolean {
  return !isTaskTag(tag) && !tag.startsWith("branch:");
}

/** The distinct tags, or a refusal if one is outside the vocabulary or there are too many. */
export function checkTaskTags(tags: readonly string[]): string[] {
  const unknown = tags.find((tag) => !isTaskTag(tag));
  if (unknown !== undefined) {
    throw refusal(
      `${JSON.stringify(unknown.slice(0, 140))} is not allowed. Use ${VOCABULARY}, with no spaces and at most ${MAX_TAG_CHARACTERS} characters.`,
    );
  }
  const distinct = [...new Set(tags)];
  if (distinct.length > MAX_TASK_TAGS) {
    throw refusal(`${distinct.length} in all, counting automatic ones. Use at most ${MAX_TASK_TAGS}.`);
  }
  return distinct;
}

/** The tags that a task's write carries in a bank of this kind. */
export function tagsForWrite(
  kind: BankKind,
  { configured, tool }: TaskTags,
  automatic: string[] = [],
): string[] {
  checkTaskTags([...configured, ...tool]);
  if (isPersonal(kind)) {
    const refused = tool.find(isProjectTag);
    if (refused)
      throw refusal(`${refused} cannot be written to a user bank. Leave it out, or name a project bank.`);
    return checkTaskTags([...configured.filter((tag) => !isProjectTag(tag)), ...tool, ...automatic]);
  }
  const tags = checkTaskTags([...configured, ...tool, ...automatic]);
  return kind === "project" ? checkTaskTags([...tags, derivedScope(tags)]) : tags;
}

/** What a recall may see in a bank of this kind. Tool tags and free tags are required on top, so they only narrow. */
export function filterForRecall(kind: BankKind, { configured, tool }: TaskTags): TagFilter {
  const policy = configured.filter(isTaskTag);
  if (tool.length > 0) checkTaskTags([...policy, ...tool]);
  const required = [...configured.filter((tag) => !isTaskTag(tag)), ...tool];

  if (isPersonal(kind)) return { and: required.map(has) };
  if (kind !== "project") return { and: [...policy, ...required].map(has) };
  const branches = withPrefix(policy, "branch:");
  const narrowing = [...withPrefix(policy, "stream:"), ...withPrefix(policy, "source:"), ...required];
  return {
    and: [
      { or: [ON_MAIN, ...branches.map(has)] },
      ...narrowing.map((tag) => (tag === "scope:main" ? ON_MAIN : has(tag))),
    ],
  };
}

// What a person types into a project bank has no scope, and belongs to every branch.
const ON_MAIN: TagFilter = {
  or: [has("scope:main"), { not: { or: [{ prefix: "scope:" }, { prefix: "branch:" }] } }],
};

/** Whether a project memory with these tags passes `ON_MAIN`. */
export function isOnMain(tags: readonly string[]): boolean {
  return tags.includes("scope:main") || !tags.some(isBranchTag);
}

/** Whether a tag says which branches recall a project memory. */
export function isBranchTag(tag: string): boolean {
  return /^(?:branch|scope):/.test(tag);
}

function has(tag: string): TagFilter {
  return { tags: [tag], match: "all_strict" };
}

function derivedScope(tags: string[]): string {
  const branches = withPrefix(tags, "branch:");
  if (branches.length > 1)
    throw refusal(`a project memory belongs to one branch, not ${branches.join(" and ")}.`);
  const [branch = "branch:main"] = branches;
  const scope = branch === "branch:main" ? "scope:main" : "scope:branch";
  const other = withPrefix(tags, "scope:").find((tag) => tag !== scope);
  if (other) throw refusal(`${other} does not fit ${branch}, which has ${scope}. Leave the scope out.`);
  return scope;
}

function isPersonal(kind: BankKind): boolean {
  return kind === "user" || kind === "session";
}

function isProjectTag(tag: string): boolean {
  return /^(?:branch|stream|scope):/.test(tag);
}

function withPrefix(tags: string[], prefix: string): string[] {
  return tags.filter((tag) => tag.startsWith(prefix));
}

function refusal(problem: string): CairnError {
  return new CairnError("invalid_input", `tags: ${problem}`);
}
