import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { type Env, oneOf, parseEnv, wholeNumber } from "./env";
import { type EmbeddingsDefault, type ModelSettings, readModelSettings } from "./models";
import { type AccountSettings, readAccountSettings } from "./sign-in";

const KIB = 1024;
const MIB = KIB * KIB;
const GIB = KIB * MIB;

export interface Limits {
  keyChars: number;
  valueBytes: number;
  nesting: number;
  requestBytes: number;
  queryBytes: number;
  tasksPerGraph: number;
  importBytes: number;
  importRecords: number;
  /** The most that a reply holds if it cannot go on in another page: a list without a cursor, or a batch's memories. */
  replyBytes: number;
}

export interface Settings {
  port: number;
  host: string;
  dataDir: string;
  /** Unset means the embedded engine, in `dataDir`. */
  databaseUrl: string | undefined;
  poolSize: number;
  logLevel: "debug" | "info" | "warn" | "error" | "silent";
  /** Whether this process runs background jobs, or only queues them. */
  runJobs: boolean;
  shutdownSeconds: number;
  metricsToken: string | undefined;
  limits: Limits;
  accounts: AccountSettings;
  models: ModelSettings;
}

/** Every setting, checked at once. Throws one line that names the variable at fault. See docs/settings.md. */
export function readSettings(env: Env, defaults: { embeddings?: EmbeddingsDefault } = {}): Settings {
  const given = parseEnv(env, {
    PORT: wholeNumber(0, 65_535).default(3000),
    CAIRN_HOST: z.string().default("127.0.0.1"),
    CAIRN_DATA_DIR: z.string().optional(),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, "expected an address like postgres://user:password@host:5432/database")
      .optional(),
    CAIRN_POOL_SIZE: wholeNumber(2, 1000).default(20),
    CAIRN_LOG_LEVEL: oneOf("debug", "info", "warn", "error", "silent").default("info"),
    CAIRN_JOBS: oneOf("on", "off").default("on"),
    CAIRN_SHUTDOWN_SECONDS: wholeNumber(1, 3600).default(25),
    CAIRN_METRICS_TOKEN: z.string().min(16, "expected at least 16 characters").optional(),
  });
  return {
    port: given.PORT,
    host: given.CAIRN_HOST,
    dataDir: resolve(given.CAIRN_DATA_DIR ?? userDataDir(env)),
    databaseUrl: given.DATABASE_URL,
    poolSize: given.CAIRN_POOL_SIZE,
    logLevel: given.CAIRN_LOG_LEVEL,
    runJobs: given.CAIRN_JOBS === "on",
    shutdownSeconds: given.CAIRN_SHUTDOWN_SECONDS,
    metricsToken: given.CAIRN_METRICS_TOKEN,
    limits: readLimits(env),
    accounts: readAccountSettings(env),
    models: readModelSettings(env, defaults.embeddings),
  };
}

function readLimits(env: Env): Limits {
  const given = parseEnv(env, {
    // 640 characters of four bytes each still fit in an index entry.
    CAIRN_MAX_KEY_CHARS: wholeNumber(64, 640).default(512),
    CAIRN_MAX_VALUE_BYTES: wholeNumber(KIB, 64 * MIB).default(MIB),
    CAIRN_MAX_NESTING: wholeNumber(4, 512).default(64),
    CAIRN_MAX_REQUEST_BYTES: wholeNumber(KIB, 256 * MIB).default(16 * MIB),
    CAIRN_MAX_QUERY_BYTES: wholeNumber(64, MIB).default(32 * KIB),
    CAIRN_MAX_TASKS_PER_GRAPH: wholeNumber(1, 100_000).default(1000),
    CAIRN_MAX_IMPORT_BYTES: wholeNumber(KIB, 64 * GIB).default(GIB),
    CAIRN_MAX_IMPORT_RECORDS: wholeNumber(1, 8_000_000).default(2_000_000),
  });
  return {
    keyChars: given.CAIRN_MAX_KEY_CHARS,
    valueBytes: given.CAIRN_MAX_VALUE_BYTES,
    nesting: given.CAIRN_MAX_NESTING,
    requestBytes: given.CAIRN_MAX_REQUEST_BYTES,
    queryBytes: given.CAIRN_MAX_QUERY_BYTES,
    tasksPerGraph: given.CAIRN_MAX_TASKS_PER_GRAPH,
    importBytes: given.CAIRN_MAX_IMPORT_BYTES,
    importRecords: given.CAIRN_MAX_IMPORT_RECORDS,
    replyBytes: 64 * MIB,
  };
}

function userDataDir(env: Env): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "cairn");
  if (process.platform === "win32")
    return join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), "cairn");
  return join(env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "cairn");
}
