import { useEffect, useRef } from "react";

/**
 * `loaded`, or what was last on screen while it is missing. A view that switches between two queries needs this:
 * each query's own previous result may be long out of date, and hold what has since been deleted.
 */
export function useLastLoaded<Data>(loaded: Data | undefined): Data | undefined {
  const last = useRef(loaded);
  useEffect(() => {
    last.current = loaded ?? last.current;
  });
  return loaded ?? last.current;
}
