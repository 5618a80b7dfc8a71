/** Start the solver in a worker. It rejects if the solver cannot be loaded. */
export function createSolver(options?: SolverOptions): Promise<Solver>;

export interface SolverOptions {
  /** Where this folder is served. Give it if a bundler leaves the folder's files behind. */
  url?: string | URL;
  /**
   * Whether a browser fetches the rest of the solver once it has answered and is idle, so that
   * later requests need no network. It does, unless the visitor has asked to save data.
   */
  prefetch?: boolean;
  /** Told the share of the first download that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface AskOptions {
  /** Aborting it ends the request, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Solver {
  /** Answer a request of `regicide batch`. A bad request resolves too, to a `Refusal`. */
  ask<Name extends keyof Requests, Under extends Rules = "official">(
    request: { command: Name; id?: unknown } & Requests[Name] & Naming<Under>,
    options?: AskOptions,
  ): Promise<Answer<Name, Under> | Refused>;
  /** The same, for a request that is JSON text. */
  ask(request: string, options?: AskOptions): Promise<Answer<keyof Answers> | Refused>;
  /** End the worker. Requests that are still open reject. */
  close(): void;
}

/** It has the keys of the official rules, unless the request's type names other rules. */
export type Answer<Name extends keyof Answers, Under extends Rules = "official"> = {
  id: unknown;
  error?: undefined;
  /** The slips that were found in a game file. */
  warnings?: string[];
} & ([Under] extends ["origin"]
  ? OriginAnswers
  : [Under] extends ["pool"]
    ? PoolAnswers
    : Answers)[Name];

export interface Refusal {
  id: unknown;
  error: string;
  warnings?: string[];
}

/** An error is a sentence. Since it is never empty, `if (answer.error)` tells the two apart. */
type Refused = Refusal & { error: `${string} ${string}` };

type Naming<Under> = {
  rules?: Under | null;
  game?: (GameFile & { rules?: Under }) | string | null;
};

/** Such as "10H" or `{rank: 10, suit: "hearts"}`, or "?" for an unseen card. */
export type Card = string | object;

// The rest is declared when the package is written.
export type Rules = "official" | "pool" | "origin";
export type GameFile = Record<string, unknown>;
export type Requests = Record<string, Record<string, unknown>>;
export type Answers = Record<string, Record<string, unknown>>;
export type PoolAnswers = Answers;
export type OriginAnswers = Answers;
