import { QueryClient, queryOptions, useQueries, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { type Problem, problemOf } from '../../base/problem.ts';
import { ask } from '../../worker/client.ts';
import type { Answer, CallName, RequestOf, ResultOf } from '../../worker/protocol.ts';
import { createStore } from '../widgets/store.ts';
import { askVisibly } from './activity.ts';
import { useBusy } from './busy.tsx';

// A request names an immutable metadata file, so its answer never goes stale; and the worker needs no network.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 60_000,
      retry: false,
      networkMode: 'always',
      structuralSharing: false,
    },
  },
});

const attempts = createStore(0);

/** Counts the times that `askAgain` has set every answer aside. */
export const useAttempt = attempts.useValue;

function optionsFor<Name extends CallName>(name: Name, request: RequestOf<Name> | undefined, attempt: number) {
  return queryOptions({
    queryKey: [name, request, attempt],
    queryFn: ({ signal }): Promise<Answer<ResultOf<Name>>> => askVisibly(name, request as RequestOf<Name>, signal),
    enabled: request !== undefined,
  });
}

/** Keeps an answer that is already at hand, so that `useAsk` need not wait for it. */
export function keepAnswer<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  answer: Answer<ResultOf<Name>>,
): void {
  queryClient.setQueryData(optionsFor(name, request, attempts.get()).queryKey, answer);
}

export interface Asked<Result> {
  /** The answer, or while `stale` the answer to an earlier request. */
  data: Result | undefined;
  stale: boolean;
  loading: boolean;
  problem: Problem | undefined;
  notices: Problem[];
}

/** Asks the explorer, or with no request waits. A request that is replaced is cancelled. */
export function useAsk<Name extends CallName>(name: Name, request: RequestOf<Name> | undefined): Asked<ResultOf<Name>> {
  const query = useQuery(optionsFor(name, request, useAttempt()));
  const [last, setLast] = useState(query.data);
  if (query.data && query.data !== last) setLast(query.data);
  const loading = request !== undefined && (query.isPending || query.isFetching);
  useBusy(loading);
  const answer = request === undefined ? undefined : (query.data ?? last);
  return {
    data: answer?.result,
    stale: answer !== undefined && (answer !== query.data || query.isError),
    loading,
    problem: query.error && !loading ? problemOf(query.error) : undefined,
    notices: answer?.notices ?? [],
  };
}

/** Several requests of one question, such as the pages in sight. No earlier answers are kept. */
export function useAskEach<Name extends CallName>(name: Name, requests: RequestOf<Name>[]): Asked<ResultOf<Name>>[] {
  const attempt = useAttempt();
  const queries = useQueries({ queries: requests.map((request) => optionsFor(name, request, attempt)) });
  useBusy(queries.some((query) => query.isPending));
  return queries.map((query) => ({
    data: query.data?.result,
    stale: false,
    loading: query.isPending,
    problem: query.error ? problemOf(query.error) : undefined,
    notices: query.data?.notices ?? [],
  }));
}

/** Asks every question on the screen again. */
export async function askAgain(): Promise<void> {
  await ask('forgetResults', null);
  attempts.set(attempts.get() + 1);
}
