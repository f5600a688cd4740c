import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  agentRules: false,
  // Next would print the arguments of server actions, which hold memory contents.
  logging: false,
  images: { unoptimized: true },
  // `npm run typecheck` does this once for the whole project, which keeps the first start short.
  typescript: { ignoreBuildErrors: true },
  // A page's code is loaded at its first visit, so a server that only agents use holds none.
  experimental: { preloadEntriesOnStart: false, serverActions: { bodySizeLimit: "16mb" } },
};

export default config;
