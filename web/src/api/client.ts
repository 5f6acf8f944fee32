import type { paths } from "./schema";
import type { Problem } from "./types";

/** A refusal from the server, or with status 0, no answer at all. Show it with `ErrorNotice`. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly problem: Problem,
  ) {
    super(problem.message);
  }

  /** Signed out, not allowed, or not there: asking again will not help. */
  get refusesEntry() {
    return [401, 403, 404].includes(this.status);
  }
}

/** An embedded Studio has no cookie, and signs in with what its host gives it. */
export const credentials: { ticket?: string } = {};

/** Fetches from the server, and throws `ApiError` unless it succeeds. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  if (credentials.ticket)
    init = {
      ...init,
      headers: { ...init?.headers, authorization: `Bearer ${credentials.ticket}` },
    };
  const response = await fetch(url, init).catch((error: Error) => {
    if (error.name === "AbortError") throw error;
    throw new ApiError(0, { code: "offline", message: error.message, hint: null });
  });
  if (response.ok) return response;
  // A proxy in front of the server may answer with a page of its own.
  const body = await response.json().catch(() => null);
  const message = `${response.status} ${response.statusText}`;
  throw new ApiError(response.status, body?.error ?? { code: "http", message, hint: null });
}

type Method = "get" | "post" | "put" | "patch" | "delete";
type Route<M extends Method> = {
  [P in keyof paths]: paths[P][M] extends { responses: unknown } ? P : never;
}[keyof paths];
type Json<T> = T extends { content: { "application/json": infer Value } } ? Value : undefined;
type Reply<Op> = Op extends { responses: infer R }
  ? Json<R[keyof R & (200 | 201 | 202 | 204)]>
  : never;
type Options<Op> = {
  signal?: AbortSignal;
  query?: Op extends { parameters: { query?: infer Query } } ? Query : never;
  body?: Op extends { requestBody?: infer Body } ? Json<Body> : never;
  path?: Op extends { parameters: { path: infer Path } } ? Path : never;
};

function address(route: string, path: object = {}, query: object = {}): string {
  const filled = route.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(Reflect.get(path, name)),
  );
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${filled}?${new URLSearchParams(given)}` : filled;
}

function verb<M extends Method>(method: M) {
  return async <P extends Route<M>>(
    route: P,
    { path, query, body, signal }: Options<paths[P][M]> = {},
  ): Promise<Reply<paths[P][M]>> => {
    const response = await request(address(route as string, path ?? {}, query ?? {}), {
      method: method.toUpperCase(),
      signal,
      body: JSON.stringify(body),
      headers: body ? { "content-type": "application/json" } : {},
    });
    return response.status === 204 ? (undefined as never) : response.json();
  };
}

/** `api.get("/api/rooms/{room_id}", { path: { room_id } })`, typed from the server's schema. */
export const api = {
  get: verb("get"),
  post: verb("post"),
  put: verb("put"),
  patch: verb("patch"),
  delete: verb("delete"),
};
