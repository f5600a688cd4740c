"use client";

import { type ReactNode, useLayoutEffect } from "react";
import { offerPrefetched, type PageData } from "./updates/page-data";

/** The data is drawn in the browser, which knows the person's time zone. Queries start after layout effects. */
export function Prefetched({ data, children }: { data: PageData; children: ReactNode }): ReactNode {
  useLayoutEffect(() => offerPrefetched(data), [data]);
  return children;
}
