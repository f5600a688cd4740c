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
import { call, isOutOfReach, type OperationError, request } from "./call";

const FOLLOW_MS = 3_000;

export interface ReadOptions {
  enabled?: boolean;
  staleTime?: number;
  /** Goes on showing the last result while the next input loads, as a search wants. */
  keepPrevious?: boolean;
}

/** Reads through an operation. A null input waits. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name> | null,
  { keepPrevious, ...options }: ReadOptions = {},
): UseQueryResult<OutputOf<Name>, OperationError> {
  return useQuery<OutputOf<Name>, OperationError>({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : ({ signal }) => call(name, input, signal),
    refetchInterval: (query) =>
      options.staleTime === undefined && !isOutOfReach(query.state.error) && FOLLOW_MS,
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

// Reloading reads every page again, so a list that was scrolled far stops polling, and further on holds still.
const MOST_PAGES_POLLED = 3;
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
    refetchInterval: (query) =>
      pageCount(query) <= MOST_PAGES_POLLED && !isOutOfReach(query.state.error) && FOLLOW_MS,
    staleTime: (query) => (pageCount(query) <= MOST_PAGES_RELOADED ? staleTime : "static"),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...options,
  });
}

/** Reloads whatever is on screen. One change can show in many views, so none is spared. */
export function useRefresh(): () => void {
  const client = useQueryClient();
  return useCallback(() => void client.invalidateQueries(), [client]);
}

interface ChangeOptions<Name extends OperationName> {
  onSuccess?: (output: OutputOf<Name>, input: InputOf<Name>, requestId: string) => void;
  /** Replaces the error toast. */
  onError?: (error: OperationError) => void;
  /** No error toast, for a form that shows `error` itself. */
  silent?: boolean;
}

/** Writes through an operation, then reloads the screen. */
export function useChange<Name extends OperationName>(
  name: Name,
  { onSuccess, onError, silent }: ChangeOptions<Name> = {},
): UseMutationResult<OutputOf<Name>, OperationError, InputOf<Name>> {
  const refresh = useRefresh();
  return useMutation<OutputOf<Name>, OperationError, InputOf<Name>>({
    async mutationFn(input) {
      const { output, requestId } = await request(name, input);
      onSuccess?.(output, input, requestId);
      return output;
    },
    onError: onError ?? (silent ? undefined : toastError),
    onSettled: refresh,
  });
}
