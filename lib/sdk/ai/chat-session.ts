import { randomUUID } from "node:crypto";
import type { Client, InputOf } from "@/lib/contract";
import { CairnError } from "@/lib/contract/errors";
import { SessionName, UserName } from "@/lib/contract/schemas/user";
import { cutToBytes } from "@/lib/contract/utf8";
import { createClient } from "../client";
import { createMemoryTool } from "../memory-tool";
import { within } from "../within";

/** The query goes in a URL, where a byte can take three. */
const QUERY_BYTES = 2_000;
/** A model that is told that a write failed tells the user so, which is worth a longer wait. */
const TOOL_PATIENCE = 5;

export interface UserMemoryOptions {
  /** Your own name for the person. */
  user: string;
  /** Your own name for the conversation. Default: a new one. */
  session?: string;
  /** Whether what the user states about themselves is saved even if the model calls no tool. Default: true. */
  learn?: boolean;
  /** The block's size limit, in bytes. Default: 8,192. */
  maxTokens?: number;
  /** How long a turn waits for memory, before and after the model. Default: 2,000. */
  timeoutMs?: number;
  /** From `createClient` or `openMemory`. Default: a client for `CAIRN_URL` and `CAIRN_API_KEY`. */
  client?: Client;
  /** Hears of each failure, none of which fails the turn. Default: `console.warn`. */
  onError?(error: Error): void;
}

export type ChatToolResult = { ok: true; message: string; id?: string } | { ok: false; error: string };

type Messages = InputOf<"saveTurn">["messages"];

function checkNames(names: { user: string; session: string }): typeof names {
  for (const [field, schema] of [["user", UserName] as const, ["session", SessionName] as const]) {
    const problem = schema.safeParse(names[field]).error?.issues[0]?.message;
    if (problem)
      throw new CairnError("invalid_input", `userMemory: ${field}: ${problem}.`, { fields: [field] });
  }
  return names;
}

/** One conversation's calls to Cairn. Its writes are made in order, and no failure is thrown. */
export class ChatSession {
  readonly #options: UserMemoryOptions;
  readonly #names: { user: string; session: string };
  readonly #client: Client;
  readonly #timeoutMs: number;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(options: UserMemoryOptions) {
    this.#options = options;
    this.#names = checkNames({ user: options.user, session: options.session ?? randomUUID() });
    this.#client = options.client ?? createClient();
    this.#timeoutMs = options.timeoutMs ?? 2_000;
  }

  /** Starts a turn: gives the block, or undefined if it could not be had, and then saves what the user said. */
  async begin(said: string[]): Promise<string | undefined> {
    const started = this.#write(() => this.#client.putSession(this.#names));
    // Only a trace that names the session goes when the session does, and the trace holds the message.
    const block = await this.load(said.join("\n"), started);
    this.save(said.map((content) => ({ role: "user", content })));
    return block;
  }

  load(message: string, after: Promise<unknown> = this.#writes): Promise<string | undefined> {
    const query = cutToBytes(message, QUERY_BYTES).trim() || undefined;
    const request = { ...this.#names, query, max_tokens: this.#options.maxTokens };
    return within("Loading the user's memory", this.#timeoutMs, async (signal) => {
      await after;
      signal.throwIfAborted();
      return (await this.#client.loadContext(request, { signal, retries: 0 })).block;
    }).catch((error) => this.#report(error));
  }

  save(all: Messages): void {
    const messages = all.filter(({ content }) => content.trim() !== "");
    const turn = { ...this.#names, messages, learn: this.#options.learn };
    if (messages.length > 0) this.#write(() => this.#client.saveTurn(turn));
  }

  /** Waits a while for the writes so far. Those that take longer go on in the background. */
  async saved(): Promise<void> {
    await within("Saving the turn", this.#timeoutMs, () => this.#writes).catch((error) =>
      this.#report(error),
    );
  }

  /** The result never repeats a fact, or a forgotten one would be in the next prompt. */
  async callTool(args: unknown): Promise<ChatToolResult> {
    const tool = createMemoryTool(this.#client, this.#names);
    const call = this.#write(() => tool.execute(args));
    const result = await within("The memory tool", TOOL_PATIENCE * this.#timeoutMs, () => call).catch(
      (error) => this.#report(error),
    );
    if (!result)
      return { ok: false, error: "Memory did not answer, so do not count on this change. Go on without it." };
    if (!result.ok) return { ok: false, error: result.error };
    const isNameless = result.op !== "forget" && result.fact?.key === null;
    return { ok: true, message: result.message, ...(isNameless && { id: result.fact?.id }) };
  }

  #write<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.#writes.then(work).catch((error) => this.#report(error));
    this.#writes = done;
    return done;
  }

  #report(error: Error): undefined {
    const { onError = ({ message }) => console.warn(`Cairn: user memory failed. ${message}`) } =
      this.#options;
    // The callback may not fail the turn either, whether it throws or rejects.
    new Promise((resolve) => resolve(onError(error))).catch(() => {});
  }
}
