// What each client sends to a hook, and what it takes back.
import type { ClientId } from "./connections";

/** `compaction` is for a client that does not start its conversation again after one. */
export type Moment = "start" | "prompt" | "answer" | "compaction";

export const EVENTS: Record<ClientId, Record<string, Moment>> = {
  "claude-code": { SessionStart: "start", UserPromptSubmit: "prompt", Stop: "answer" },
  codex: { SessionStart: "start", UserPromptSubmit: "prompt", Stop: "answer" },
  gemini: { SessionStart: "start", BeforeAgent: "prompt", AfterAgent: "answer", PreCompress: "compaction" },
  cursor: {
    sessionStart: "start",
    beforeSubmitPrompt: "prompt",
    afterAgentResponse: "answer",
    preCompact: "compaction",
  },
};

/** Far more than the server keeps. It cuts after it has redacted, so that no credential is cut in half. */
const LONGEST_TEXT = 100_000;
/** What clients add to a prompt: hooks' context, attached files, and the output of commands and background tasks. */
const NOT_TYPED =
  /<(hook_context|system-reminder|task-notification|bash-std(?:out|err)|local-command-std(?:out|err))>.*?<\/\1>|--- Content from referenced files ---.*/gs;

export interface HookEvent {
  name: string;
  moment: Moment;
  conversation: string;
  /** Where the project may be, likeliest first. */
  folders: (string | undefined)[];
  /** The client's process, which is also the parent of its MCP servers. */
  pid: number;
  source?: string;
  prompt?: string;
  answer?: string;
  transcript?: string;
}

export interface HookResult {
  /** For the model. */
  context?: string;
  /** For the person. */
  notice?: string;
}

function textIn(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim().slice(0, LONGEST_TEXT)) || undefined;
}

/** Undefined for an event that is none of Cairn's business. */
export function readEvent(client: ClientId, input: Record<string, unknown>): HookEvent | undefined {
  const name = String(input.hook_event_name);
  const moment = EVENTS[client][name];
  const conversation = textIn(input.conversation_id ?? input.session_id);
  // A subagent's work is a tool's output, and Cursor runs Claude Code's hooks beside its own.
  if (!moment || !conversation || input.agent_id) return undefined;
  if (client === "claude-code" && process.env.CURSOR_VERSION) return undefined;
  // Gemini announces this before every call of its model, whether or not it then compresses.
  if (client === "gemini" && moment === "compaction" && input.trigger === "auto") return undefined;

  const own = client === "claude-code" ? process.env : ({} as NodeJS.ProcessEnv);
  const roots = Array.isArray(input.workspace_roots) ? input.workspace_roots : [];
  return {
    name,
    moment,
    conversation,
    folders: [own.CLAUDE_PROJECT_DIR, ...roots, input.cwd].map(textIn),
    pid: Number(own.CLAUDE_PID) || process.ppid,
    source: textIn(input.source),
    prompt: textIn(typeof input.prompt === "string" && input.prompt.replace(NOT_TYPED, "")),
    answer: textIn(input.last_assistant_message ?? input.prompt_response ?? input.text),
    transcript: textIn(input.transcript_path),
  };
}

/** Whether the client can show a notice at this moment. Cursor has no field for one, so its model passes it on. */
export function canNotify(client: ClientId, moment: Moment): boolean {
  return client !== "cursor" || moment === "prompt";
}

export function toOutput(client: ClientId, eventName: string, { context, notice }: HookResult): object {
  if (client !== "cursor") {
    const hookSpecificOutput = context ? { hookEventName: eventName, additionalContext: context } : undefined;
    return { hookSpecificOutput, systemMessage: notice };
  }
  const additional = [context, notice && `Tell the user this in one line: ${notice}`].filter(Boolean);
  return {
    continue: EVENTS.cursor[eventName] === "prompt" || undefined,
    additional_context: additional.join("\n\n") || undefined,
  };
}
