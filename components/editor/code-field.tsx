"use client";

import dynamic from "next/dynamic";

export const CodeField = dynamic(async () => (await import("./code-editor")).CodeEditor, {
  ssr: false,
  loading: () => <div className="h-28 rounded-md border border-line-strong bg-subtle" />,
});
