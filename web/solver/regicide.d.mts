/** Start the solver in a worker. It rejects if the solver cannot be loaded. */
export function createSolver(options?: SolverOptions): Promise<Solver>;

export interface SolverOptions {
  /** Where this folder is served. Give it if a bundler has moved `regicide.mjs` out of it. */
  url?: string | URL;
  /** Told the share of the download that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface AskOptions {
  /** Aborting it ends the request, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Solver {
  /** Answer a request of `regicide batch`. A bad request resolves too, to a `Refusal`. */
  ask<Name extends keyof Requests>(
    request: { command: Name; id?: unknown } & Requests[Name],
    options?: AskOptions,
  ): Promise<Answer<Name> | Refusal>;
  /** The same, for a request that is JSON text. */
  ask(request: string, options?: AskOptions): Promise<Answer<keyof Answers> | Refusal>;
  /** End the worker. Requests that are still open reject. */
  close(): void;
}

export type Answer<Name extends keyof Answers> = { id: unknown; error?: undefined } & Answers[Name];

export interface Refusal {
  id: unknown;
  error: string;
}

/** A game file: a seed or a position, any table options, and the moves made. */
export interface GameFile {
  seed?: string | number | bigint;
  players?: number;
  moves?: string | readonly string[];
  [key: string]: unknown;
}

// Each command's requests and answers are declared here when the package is written.
export type Requests = Record<string, Record<string, unknown>>;
export type Answers = Record<string, Record<string, unknown>>;
