import { once } from "node:events";
import { join, resolve } from "node:path";
import { type Cairn, resource } from "../../context/cairn";
import { type Download, type Health, setState } from "../health";
import { describeModelFailure, ModelError } from "../model-error";
import type { EncoderFiles } from "./encoder";
import { fetchModelFiles } from "./model-files";
import { type ModelThread, startModelThread } from "./model-thread";
import { findRuntime, installRuntime, RUNTIME_NAME } from "./runtime";
import type { Task } from "./worker";

interface RunOptions {
  signal: AbortSignal;
  /** Whether to wait through a download, and to try again at once after a failure. */
  patient: boolean;
}

const RETRY_AFTER_MS = 30_000;
const LOG_PROGRESS_EVERY_MS = 3000;

async function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const settled = new AbortController();
  const aborted = once(signal, "abort", { signal: settled.signal }).then(() => Promise.reject(signal.reason));
  return Promise.race([work, aborted]).finally(() => settled.abort());
}

/** A model in a thread of its own. It is fetched and loaded on first use, and again after a failure. */
export class LocalModel {
  private readonly cairn: Cairn;
  private readonly name: string;
  private readonly health: Health;
  private readonly closing = new AbortController();
  private files: Promise<EncoderFiles> | undefined;
  private starting: Promise<ModelThread> | undefined;
  private thread: ModelThread | undefined;
  private failedAt = 0;
  private loggedAt = 0;

  constructor(cairn: Cairn, name: string, health: Health) {
    this.cairn = cairn;
    this.name = name;
    this.health = health;
    cairn.onClose(() => this.close());
  }

  async embed(texts: string[], options: RunOptions): Promise<Float32Array[]> {
    return (await this.run({ texts }, options)) as Float32Array[];
  }

  async score(query: string, texts: string[], options: RunOptions): Promise<number[]> {
    return (await this.run({ query, texts }, options)) as number[];
  }

  fetchFiles(): Promise<EncoderFiles> {
    this.files ??= this.download().catch((error) => this.fail(error));
    return this.files;
  }

  private async run(task: Task, { signal, patient }: RunOptions): Promise<(Float32Array | number)[]> {
    if (this.thread) return this.thread.run(task, signal);
    const { state, problem } = this.health;
    if (!patient && state === "downloading") throw new ModelError("The model is still downloading.");
    if (!patient && problem && Date.now() - this.failedAt < RETRY_AFTER_MS) throw new ModelError(problem);
    this.starting ??= this.start().catch((error) => this.fail(error));
    return (await unlessAborted(this.starting, signal)).run(task, signal);
  }

  private async download(): Promise<EncoderFiles> {
    const { dataDir, models } = this.cairn.settings;
    const folder = resolve(models.local.folder ?? join(dataDir, "models"));
    const { signal } = this.closing;
    const onProgress = (download: Download): void => this.report(download);
    const hub = { url: models.local.hubUrl, token: models.local.hubToken, signal, onProgress };
    const files = await fetchModelFiles(this.name, folder, hub);
    const runtime = findRuntime(folder) ?? (await this.install(folder));
    setState(this.health, "idle");
    return { ...files, runtime };
  }

  /** The embedder and the reranker share one installation. */
  private install(folder: string): Promise<string> {
    this.report({ file: RUNTIME_NAME, received_bytes: 0, total_bytes: null });
    const shared = resource(this.cairn, "models.runtime", (): { installing?: Promise<string> } => ({}));
    shared.installing ??= installRuntime(folder, this.closing.signal).finally(() => {
      shared.installing = undefined;
    });
    return shared.installing;
  }

  private async start(): Promise<ModelThread> {
    const files = await this.fetchFiles();
    this.closing.signal.throwIfAborted();
    setState(this.health, "loading");
    const thread = await startModelThread({ files, threads: this.cairn.settings.models.local.threads });
    void thread.exited.then(() => {
      this.thread = undefined;
      this.starting = undefined;
      setState(this.health, "idle");
    });
    this.thread = thread;
    setState(this.health, "ready");
    this.cairn.log.info({ model: this.name }, "a model is ready");
    return thread;
  }

  private report(download: Download): void {
    setState(this.health, "downloading", { download });
    if (download.received_bytes > 0 && Date.now() - this.loggedAt < LOG_PROGRESS_EVERY_MS) return;
    this.loggedAt = Date.now();
    this.cairn.log.info({ model: this.name, ...download }, "downloading");
  }

  private fail(error: unknown): never {
    const problem = describeModelFailure(error);
    if (!this.closing.signal.aborted && problem !== this.health.problem) {
      this.cairn.log.warn({ model: this.name, problem, err: error }, "a model is unavailable");
    }
    this.files = undefined;
    this.starting = undefined;
    this.failedAt = Date.now();
    setState(this.health, "failed", { problem });
    throw error;
  }

  private async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.files, this.starting]);
    await this.thread?.stop();
  }
}
