import {
  keepPreviousData,
  skipToken,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { useCallback } from "react";
import { toastError } from "@/components/ui/toast";
import type { InputOf, OperationName, OutputOf } from "@/lib/contract";
import { call, type OperationError, request } from "./call";
import { isAffected } from "./updates/affected";
import { untilNextLapse } from "./updates/lapses";
import { takeOwnChanges } from "./updates/own-writes";
import { outdatePrefetched } from "./updates/page-data";

export interface ReadOptions {
  enabled?: boolean;
  /** With `Infinity`, others' changes do not reload it. */
  staleTime?: number;
  /** Goes on showing the last result while the next input loads, as a search wants. */
  keepPrevious?: boolean;
}

/** Reads through an operation, and again whenever its reply may have changed. A null input waits. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name> | null,
  { keepPrevious, ...options }: ReadOptions = {},
): UseQueryResult<OutputOf<Name>, OperationError> {
  return useQuery<OutputOf<Name>, OperationError>({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : ({ signal }) => call(name, input, signal),
    refetchInterval: (query) => untilNextLapse(name, query.state.data),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

export type Pages<Name extends OperationName> = UseInfiniteQueryResult<OutputOf<Name>[], OperationError>;

function pagesOf<Page>(data: { pages: Page[] }): Page[] {
  return data.pages;
}

function nextCursor(page: unknown): string | undefined {
  return (page as { next_cursor?: string | null }).next_cursor ?? undefined;
}

// Reloading reads every page again, so a list that was scrolled far holds still.
const MOST_PAGES_RELOADED = 10;

function pageCount(query: { state: { data?: { pages: unknown[] } } }): number {
  return query.state.data?.pages.length ?? 0;
}

/** Reads an operation that takes `cursor` and returns `next_cursor`. `data` is the pages so far. */
export function usePages<Name extends OperationName>(
  name: Name,
  input: InputOf<Name> | null,
  { keepPrevious, staleTime = 0, ...options }: ReadOptions = {},
): Pages<Name> {
  return useInfiniteQuery<OutputOf<Name>, OperationError, OutputOf<Name>[], unknown[], string | undefined>({
    queryKey: [name, input, "pages"],
    queryFn:
      input === null
        ? skipToken
        : ({ pageParam, signal }) => call(name, Object.assign({}, input, { cursor: pageParam }), signal),
    initialPageParam: undefined,
    getNextPageParam: nextCursor,
    select: pagesOf,
    staleTime: Number.isFinite(staleTime)
      ? (query) => (pageCount(query) <= MOST_PAGES_RELOADED ? staleTime : "static")
      : staleTime,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

/** Reloads what the writes just made have changed, or all that is on screen if that is not known. */
export function useRefresh(): () => void {
  const client = useQueryClient();
  return useCallback(() => {
    const changes = takeOwnChanges();
    outdatePrefetched();
    void client.invalidateQueries({
      predicate: ({ queryKey }) => changes?.some((change) => isAffected(queryKey, change)) ?? true,
    });
  }, [client]);
}

interface ChangeOptions<Name extends OperationName> {
  onSuccess?: (output: OutputOf<Name>, input: InputOf<Name>, requestId: string) => void;
  /** Replaces the error toast. */
  onError?: (error: OperationError) => void;
  /** No error toast, for a form that shows `error` itself. */
  silent?: boolean;
}

/** Writes through an operation, then reloads what that changed. A double submit makes one change. */
export function useChange<Name extends OperationName>(
  name: Name,
  { onSuccess, onError, silent }: ChangeOptions<Name> = {},
): UseMutationResult<OutputOf<Name>, OperationError, InputOf<Name>> {
  const refresh = useRefresh();
  return useMutation<OutputOf<Name>, OperationError, InputOf<Name>>({
    async mutationFn(input) {
      const { output, requestId, isRepeat } = await request(name, input);
      if (!isRepeat) onSuccess?.(output, input, requestId);
      return output;
    },
    onError: onError ?? (silent ? undefined : toastError),
    onSettled: refresh,
  });
}
