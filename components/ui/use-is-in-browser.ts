import { useSyncExternalStore } from "react";

/** False while the server renders, which knows neither the person's time zone nor what their browser has stored. */
export function useIsInBrowser(): boolean {
  return useSyncExternalStore(
    () => () => undefined,
    () => true,
    () => false,
  );
}
