import { CAPTURE_DAYS, CAPTURE_PREFIX, isCaptureBank } from "@/lib/contract/capture";
import * as contract from "@/lib/contract/conversations";
import { CairnError } from "@/lib/contract/errors";
import { plainText } from "@/lib/contract/json";
import { implement } from "@/lib/core/kernel/request/implement";
import { probeMemories } from "@/lib/core/memory/rows/lookup";
import { probe } from "@/lib/core/memory/rows/probe";
import { type Write, writeMemories } from "@/lib/core/memory/write/write";
import { ANSWERED, ASKED, cleanText, conversationDocument } from "./turn-text";

const LONGEST = { prompt: 2000, answer: 6000, turn: 30_000 };
const KEPT_MS = CAPTURE_DAYS * 86_400_000;

export const captureTurn = implement(contract.captureTurn, async (ctx, input) => {
  if (!isCaptureBank(ctx.bank)) {
    throw new CairnError(
      "invalid_input",
      `bank: turns go in a bank whose name starts with ${CAPTURE_PREFIX}.`,
    );
  }
  const at = new Date(input.at);
  const expiry = new Date(Math.min(at.getTime(), ctx.now.getTime()) + KEPT_MS);
  const [prompt, answer] = [cleanText(input.prompt, LONGEST.prompt), cleanText(input.answer, LONGEST.answer)];
  if (prompt + answer === "" || expiry <= ctx.now) return { key: null };

  const key = `${input.conversation}/${at.toISOString()}`;
  const [earlier] = await probeMemories(ctx, probe(ctx, "key", [key]));
  const kept = earlier ? plainText(earlier.value) : prompt && ASKED + prompt;
  // A retry must not bring back a turn that was archived or rolled back.
  if (earlier && (earlier.is_archived || kept.includes(answer) || kept.length > LONGEST.turn)) return { key };

  const turn: Write = {
    key,
    value: [kept, answer && ANSWERED + answer].filter(Boolean).join("\n\n"),
    memory_at: at.toISOString(),
    expires_at: expiry.toISOString(),
    run_id: input.conversation,
    document_id: conversationDocument(input.conversation),
    tags: ["source:chat"],
    metadata: input.branch ? { branch: input.branch } : {},
  };
  await writeMemories(ctx, [turn], { hold: "review" });
  return { key };
});
