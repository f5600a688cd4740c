import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Cairn } from "../../context/cairn";
import { type Download, type Health, setState } from "../health";
import { describeModelFailure, ModelAbsent, unlessAborted } from "../model-error";
import { convertedPath } from "./converted";
import type { EncoderFiles } from "./encoder";
import { fetchModelFiles } from "./model-files";
import { convertInProcess, type ModelProcess, startModelProcess } from "./model-process";
import { findRuntime } from "./runtime";
import type { Task } from "./worker";

interface RunOptions {
  signal: AbortSignal;
  /** Whether to wait through a download, and to read all of a long text. */
  patient: boolean;
}

/** The pause after a failure doubles from the first to the longest. */
const RETRY_MS = { first: 15_000, longest: 15 * 60_000 };
const LOG_PROGRESS_EVERY_MS = 3000;
const MEGABYTE = 1_000_000;

function describeProgress({ received_bytes, total_bytes }: Download): string {
  const total = total_bytes === null ? "" : ` of ${Math.round(total_bytes / MEGABYTE)}`;
  return `${Math.round(received_bytes / MEGABYTE)}${total} MB`;
}

/** A model that is fetched and loaded on first use. After a failure it is absent, until a later use finds it back. */
export class LocalModel {
  private readonly cairn: Cairn;
  private readonly name: string;
  private readonly health: Health;
  private readonly closing = new AbortController();
  private files: Promise<EncoderFiles> | undefined;
  private starting: Promise<ModelProcess> | undefined;
  private running: ModelProcess | undefined;
  private isSlowToStart = false;
  private failure: { problem: string; pauseMs: number; at: number } | undefined;
  private loggedAt = 0;

  constructor(cairn: Cairn, name: string, health: Health) {
    this.cairn = cairn;
    this.name = name;
    this.health = health;
    cairn.onClose(() => this.close());
  }

  async embed(texts: string[], options: RunOptions): Promise<Float32Array[]> {
    return (await this.run({ texts, isUrgent: !options.patient }, options)) as Float32Array[];
  }

  async score(query: string, texts: string[], options: RunOptions): Promise<number[]> {
    return (await this.run({ query, texts, isUrgent: !options.patient }, options)) as number[];
  }

  fetchFiles(): Promise<EncoderFiles> {
    this.files ??= this.prepareFiles().catch((error) => Promise.reject(this.fail(error)));
    return this.files;
  }

  private async run(task: Task, { signal, patient }: RunOptions): Promise<(Float32Array | number)[]> {
    if (this.running) return this.running.run(task, signal);
    const { failure } = this;
    if (failure && Date.now() < failure.at + failure.pauseMs) throw new ModelAbsent(failure.problem);
    if (!this.starting) {
      this.starting = this.start();
      // `fail` has kept the reason, for callers who do not stay.
      this.starting.catch(() => {});
    }
    if (!patient && (this.isSlowToStart || failure)) {
      throw new ModelAbsent(this.health.problem ?? "The model is still being fetched.");
    }
    return (await unlessAborted(this.starting, signal)).run(task, signal);
  }

  private async prepareFiles(): Promise<EncoderFiles> {
    const { dataDir, models } = this.cairn.settings;
    const modelsFolder = resolve(models.local.folder ?? join(dataDir, "models"));
    const { signal } = this.closing;
    const onProgress = (download: Download): void => this.report(download);
    const hub = { url: models.local.hubUrl, token: models.local.hubToken, signal, onProgress };
    const files: EncoderFiles = {
      runtime: findRuntime(),
      ...(await fetchModelFiles(this.name, modelsFolder, hub)),
    };
    if (!files.weights.endsWith(".onnx")) {
      files.converted = await convertedPath(join(files.folder, files.weights), modelsFolder);
      if (!existsSync(files.converted)) {
        this.isSlowToStart = true;
        setState(this.health, "loading");
        // Where the result cannot be kept, as in a read-only folder, the model is converted as it loads.
        await convertInProcess(files, files.converted, signal).catch(() => {});
      }
    }
    this.isSlowToStart = false;
    setState(this.health, "idle");
    return files;
  }

  private async start(): Promise<ModelProcess> {
    const files = await this.fetchFiles();
    setState(this.health, "loading");
    const { threads } = this.cairn.settings.models.local;
    const running = await startModelProcess(files, threads, this.closing.signal).catch((error) =>
      Promise.reject(this.fail(error)),
    );
    void running.exited.then((problem) => this.fail(new ModelAbsent(problem)));
    this.running = running;
    this.failure = undefined;
    setState(this.health, "ready");
    this.cairn.log.info({ model: this.name }, "The model is ready.");
    return running;
  }

  private report(download: Download): void {
    this.isSlowToStart = true;
    // A new try stays quiet until the hub answers.
    if (this.failure && download.received_bytes === 0) return;
    setState(this.health, "downloading", { download });
    const isSmall = (download.total_bytes ?? download.received_bytes) < 5 * MEGABYTE;
    if (isSmall || Date.now() - this.loggedAt < LOG_PROGRESS_EVERY_MS) return;
    this.loggedAt = Date.now();
    this.cairn.log.info({ model: this.name }, `Downloading the model, once: ${describeProgress(download)}.`);
  }

  private fail(error: unknown): ModelAbsent {
    const problem = describeModelFailure(error);
    if (!this.closing.signal.aborted) {
      if (problem !== this.failure?.problem) {
        this.cairn.log.warn(
          { model: this.name },
          `${problem} Recall goes on without it, and Cairn tries again later.`,
        );
      }
      this.cairn.log.debug({ model: this.name, err: error }, "a model is unavailable");
    }
    const pauseMs = this.failure ? Math.min(2 * this.failure.pauseMs, RETRY_MS.longest) : RETRY_MS.first;
    this.failure = { problem, pauseMs, at: Date.now() };
    this.files = undefined;
    this.starting = undefined;
    this.running = undefined;
    setState(this.health, "failed", { problem });
    return new ModelAbsent(problem, { cause: error });
  }

  private async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.files, this.starting?.then(({ exited }) => exited)]);
  }
}
