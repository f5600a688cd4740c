import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";

export interface Match {
  rule: string;
  start: number;
  end: number;
}

interface Report {
  message: { id: string; data?: Record<string, unknown> };
  range: [number, number];
}

const OWN_RULES = {
  cairn: /cairn_(?:[a-z]{1,16}_)?[0-9a-f]{32,64}/g,
  stripe: /\b[sr]k_live_[0-9A-Za-z]{24,128}/g,
  google: /\bAIza[\w-]{35}(?![\w-])/g,
};

// One would let stored text switch the scan off with a comment, and the other reads files.
const UNUSED_RULES = new Set(["filter-comments", "gcp"]);

/** Every rule needs a URL or a long run without spaces, so most prose never reaches them. */
const COULD_MATCH = /[!-~]{18}|:\/\//;
const ID_OR_TIME = /^[\da-f:.TZ+-]+$/;

let reports: (Report & { rule: string })[] = [];

// The rules are driven directly: secretlint's own runner is asynchronous, and its profiler keeps an entry for every call.
const scanners = recommended.flatMap((creator) => {
  const rule = creator.meta.id.replace("@secretlint/secretlint-rule-", "");
  if (UNUSED_RULES.has(rule)) return [];
  const context = {
    createTranslator: () => (id: string, data?: Record<string, unknown>) => ({ id, data }),
    report: (report: Report) => reports.push({ ...report, rule }),
  };
  return creator.create(context as unknown as SecretLintRuleContext, { enableIDScanRule: true });
});

function recommendedMatches(text: string): Match[] {
  const source = { content: text, filePath: "memory.txt", ext: ".txt" } as SecretLintSourceCode;
  for (const scanner of scanners) void scanner.file?.(source);
  const found = reports.filter(({ message }) => message.id !== "AWSAccountID");
  reports = [];
  return found.map(({ rule, message, range: [from, to] }) => {
    // Some rules give the range of the label before a secret, while their message has the secret itself.
    const [secret] = Object.values(message.data ?? {});
    const isQuoted = typeof secret === "string" && secret.length === to - from;
    const start = isQuoted ? Math.max(from, text.indexOf(secret, from)) : from;
    return { rule, start, end: start + to - from };
  });
}

/** Where a text holds credentials, in order. Matches may overlap. */
export function matchCredentials(text: string): Match[] {
  if (!COULD_MATCH.test(text) || ID_OR_TIME.test(text)) return [];
  const own = Object.entries(OWN_RULES).flatMap(([rule, pattern]) =>
    [...text.matchAll(pattern)].map(({ index, 0: secret }) => ({
      rule,
      start: index,
      end: index + secret.length,
    })),
  );
  return [...own, ...recommendedMatches(text)].sort((a, b) => a.start - b.start);
}
