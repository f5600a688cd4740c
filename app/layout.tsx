import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { parseTheme, THEME_COOKIE } from "@/components/shell/theme";
import { declarations } from "@/lib/contract";
import "./globals.css";

const READS = declarations.filter(([, { effect }]) => effect === "read").map(([name]) => name);

export const metadata: Metadata = {
  title: { default: "Cairn", template: "%s · Cairn" },
  description: "See and correct what your agents remember.",
  icons: "/logo.svg",
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // Reading a cookie also renders every page per request, which the script nonce needs.
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers reads={READS}>{children}</Providers>
      </body>
    </html>
  );
}
