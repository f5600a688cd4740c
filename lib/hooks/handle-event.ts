import type { InputOf, OutputOf } from "@/lib/contract";
import { MOST_GIVEN } from "@/lib/contract/capture";
import { currentBranch } from "./checkout";
import type { Link } from "./connections";
import { type Conversation, loadConversation, pruneConversations, saveConversation } from "./conversation";
import { wasCompressed } from "./gemini-transcript";
import { pruneOutbox, queue, sendUnsent } from "./outbox";
import { canNotify, type HookEvent, type HookResult } from "./protocol";
import { post, ServerProblem } from "./server";

/** How long a hook waits for the server, and how long while it is known to be slow. */
const WAIT_MS = { usual: 2000, whileSlow: 300 };
const SLOW_FOR_MS = 60_000;
/** A long backlog is sent over several hooks. */
const BACKLOG_MS = 500;

function forgetContext(conversation: Conversation): void {
  Object.assign(conversation, { given: [], owesOpening: true, compactedAt: new Date().toISOString() });
}

/** Everything that needs no server. */
function note(link: Link, event: HookEvent, conversation: Conversation): void {
  const now = new Date().toISOString();
  Object.assign(conversation, { root: link.checkout.root, pid: event.pid, activeAt: Date.now() });
  if (event.moment === "compaction") forgetContext(conversation);
  if (event.moment === "start") {
    if (event.source === "compact" || event.source === "clear") forgetContext(conversation);
    conversation.owesOpening = true;
    pruneConversations(link);
    pruneOutbox(link);
  }
  if (event.moment === "prompt") {
    const transcript = link.client === "gemini" && event.transcript;
    if (transcript && wasCompressed(conversation, transcript)) forgetContext(conversation);
    conversation.turn = { at: now, prompt: link.captureBank && event.prompt };
  }
  if (event.moment === "answer" && link.captureBank) {
    const { at, prompt = event.prompt } = conversation.turn ?? { at: now };
    const turn = { conversation: conversation.id, at, prompt, answer: event.answer };
    if (prompt || event.answer) queue(link, { turn: { ...turn, branch: currentBranch(link.checkout) } });
    conversation.turn = { at };
  }
}

async function fetchContext(
  link: Link,
  prompt: string | undefined,
  conversation: Conversation,
  deadline: number,
): Promise<string> {
  const input: Omit<InputOf<"getConversationContext">, "bank"> = {
    conversation: conversation.id,
    capture_bank: link.captureBank?.id,
    opening: conversation.owesOpening,
    prompt,
    branch: currentBranch(link.checkout),
    given: conversation.given,
    compacted_at: conversation.compactedAt,
    time_zone: link.timeZone,
  };
  const request = { path: `/api/v1/banks/${link.bank.id}/conversation-context`, body: JSON.stringify(input) };
  const reply: OutputOf<"getConversationContext"> = JSON.parse(await post(link, request, deadline));
  conversation.given = [...conversation.given, ...reply.given].slice(-MOST_GIVEN);
  conversation.owesOpening = false;
  return reply.context;
}

/** Does one hook's work. Trouble with the server becomes a notice, the first time. */
export async function handleEvent(link: Link, event: HookEvent): Promise<HookResult> {
  const conversation = loadConversation(link, event.conversation);
  note(link, event, conversation);
  if (event.moment === "compaction") {
    saveConversation(link, conversation);
    return {};
  }

  const startedAt = Date.now();
  const isSlow = (conversation.slowUntil ?? 0) > startedAt;
  const deadline = startedAt + (isSlow ? WAIT_MS.whileSlow : WAIT_MS.usual);
  let problem: ServerProblem | undefined;
  function keep(error: unknown): undefined {
    if (!(error instanceof ServerProblem)) throw error;
    problem ??= error;
  }
  const result: HookResult = {};
  await sendUnsent(link, startedAt + BACKLOG_MS, deadline).catch(keep);
  const asks = event.moment !== "answer" && (conversation.owesOpening || event.prompt !== undefined);
  if (asks && problem?.trouble !== "slow")
    result.context = await fetchContext(link, event.prompt, conversation, deadline).catch(keep);

  if (problem?.trouble === "slow" && !isSlow) conversation.slowUntil = Date.now() + SLOW_FOR_MS;
  if (!problem && asks) Object.assign(conversation, { isTold: false, slowUntil: undefined });
  if (problem && !conversation.isTold && canNotify(link.client, event.moment)) {
    conversation.isTold = true;
    result.notice = `${problem.message} Work goes on without memory, and what is saved meanwhile is sent later.`;
  }
  // Cursor does not wait for the start, so a prompt may have come in meanwhile.
  if (event.moment === "start") conversation.turn = loadConversation(link, event.conversation).turn;
  saveConversation(link, conversation);
  return result;
}
