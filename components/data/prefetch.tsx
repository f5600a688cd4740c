import { randomUUID } from "node:crypto";
import { cache, type ReactNode } from "react";
import type { InputOf, OperationName } from "@/lib/contract";
import { signedInCaller } from "@/lib/web/auth/session";
import { host } from "@/lib/web/host";
import { Prefetched } from "./prefetched";

/** A slow read is left to the browser, so that it does not hold the page back. */
const PATIENCE_MS = 400;

/** An operation and exactly the input that the page's hook will give it. With `usePages`, that is the first page. */
export type Read = { [Name in OperationName]: [Name, InputOf<Name>] }[OperationName];

/** The turn up to which all that this request reads is current. */
export const turnOfPage = cache(() => host().lastTurn());

async function readAll(reads: Read[]): Promise<unknown[]> {
  const caller = await signedInCaller();
  const replies: unknown[] = [];
  if (!caller) return replies;
  const deadline = AbortSignal.timeout(PATIENCE_MS);
  const reading = reads.map(async ([name, input]) => {
    const result = await host().perform({ ...caller, hasLeft: () => deadline.aborted }, name, input);
    // The browser meets a refusal again by itself, and shows it.
    if (result.ok) replies.push([name, input, result.data]);
  });
  await Promise.race([
    Promise.all(reading),
    new Promise((resolve) => deadline.addEventListener("abort", resolve)),
  ]);
  return replies;
}

/** For a server component: sends these reads' replies with the page, so that its hooks need not ask. */
export async function Prefetch({
  reads,
  children,
}: {
  reads: Read[];
  children: ReactNode;
}): Promise<ReactNode> {
  const turn = await turnOfPage();
  const replies = JSON.stringify(await readAll(reads));
  return <Prefetched data={{ id: randomUUID(), turn, replies }}>{children}</Prefetched>;
}
