import type { JsonObject } from "@/lib/contract/json";
import type { Cairn } from "../context/cairn";

export interface NamedJob {
  /** Stored with each queued job, so it never changes. */
  name: string;
  /** What the jobs page calls it. */
  label: string;
  retries?: number;
}

export interface Attempt<Data> {
  bankId: string;
  data: Data;
  /** Aborts when the process is shutting down. */
  signal: AbortSignal;
}

/** Work for one bank. It can run twice, so it must be idempotent. Its data holds ids, never contents. */
export interface BankJob<Data> extends NamedJob {
  run(cairn: Cairn, run: Attempt<Data>): Promise<unknown>;
}

/** Runs once in each interval, in one of the processes that share the database. */
export interface PeriodicJob extends NamedJob {
  everySeconds: number;
  run(cairn: Cairn, run: { signal: AbortSignal }): Promise<unknown>;
}

export type AnyJob = BankJob<never> | PeriodicJob;

/** What a queued job stores. */
export interface Envelope {
  job: string;
  bank_id: string | null;
  data: JsonObject;
}

export function defineJob<Data = Record<string, never>>(job: BankJob<Data>): BankJob<Data> {
  return job;
}

export function definePeriodicJob(job: PeriodicJob): PeriodicJob {
  return job;
}

export function isPeriodic(job: AnyJob): job is PeriodicJob {
  return "everySeconds" in job;
}
