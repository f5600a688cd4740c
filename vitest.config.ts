import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)).replace(/[\\/]$/, "") } },
  test: {
    include: ["{app,bench,components,integrations,lib,scripts}/**/*.test.{ts,tsx}"],
    globalSetup: ["lib/testing/global-setup.ts"],
    setupFiles: ["lib/testing/file-setup.ts"],
    // Opening a database is the slow part, so one serves all the files of a worker.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
