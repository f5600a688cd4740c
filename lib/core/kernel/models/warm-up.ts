import type { Cairn } from "../context/cairn";
import { withDeadline } from "./model-error";

export type CallInTime = <T>(ms: number, call: (signal: AbortSignal) => Promise<T>) => Promise<T>;

/**
 * A deadline for calls to a service that loads its model on demand, and gives that up if its caller hangs up.
 * One late call at a time is left to finish, so that the model gets warm and calls to a stuck service do not pile up.
 */
export function sparingWarmUp(cairn: Cairn): CallInTime {
  let spared: AbortController | undefined;
  cairn.onClose(() => spared?.abort());
  return (ms, call) =>
    withDeadline(ms, (late) => {
      const own = new AbortController();
      late.addEventListener("abort", () => {
        if (spared) own.abort();
        else spared = own;
      });
      return call(own.signal).finally(() => {
        if (spared === own) spared = undefined;
      });
    });
}
