// The API's types, for the scripts' JSDoc. `make check` generates build/api.d.ts from the OpenAPI
// document, and this file picks out the parts that a call needs.

/** The request and response models by name, as in `Api["GameView"]`. */
type Api = import("../../../../build/api").components["schemas"];

declare namespace Http {
  type Method = "get" | "post" | "put" | "patch" | "delete";

  /** The paths that accept a method, without the leading /api. */
  type Path<M extends Method> = {
    [P in keyof Routes]: Routes[P][M] extends undefined ? never : P;
  }[keyof Routes];

  /** A route's path and query parameters, together in one object. */
  type Params<M extends Method, P> = NothingExtra<
    UrlValues<Part<Operation<M, P>["parameters"], "path">> &
      UrlValues<Part<Operation<M, P>["parameters"], "query">>
  >;

  /** A route's request body: JSON, a file, or nothing. */
  type Body<M extends Method, P> =
    Part<Operation<M, P>, "requestBody"> extends { content: infer Content }
      ? Content extends { "application/json": infer Json }
        ? Json
        : Blob
      : undefined;

  /** A route's successful response, or null if it sends no JSON. */
  type Result<M extends Method, P> = Success<Operation<M, P>["responses"], "application/json">;

  /** One line of a route that streams lines of JSON. */
  type Line<P> = Success<Operation<"post", P>["responses"], "application/x-ndjson">;

  /** The arguments after the path. Each may be left out only if the route does not require it. */
  type Args<M extends Method, P> =
    Operation<M, P> extends { requestBody: unknown }
      ? [params: Params<M, P>, body: Body<M, P>, signal?: AbortSignal]
      : {} extends Params<M, P>
        ? [params?: Params<M, P>, body?: Body<M, P>, signal?: AbortSignal]
        : [params: Params<M, P>, body?: Body<M, P>, signal?: AbortSignal];

  type Call<M extends Method> = <P extends Path<M>>(
    path: P,
    ...args: Args<M, P>
  ) => Promise<Result<M, P>>;

  type Client = { [M in Method]: Call<M> } & {
    /** Returns the whole response, for a route that sends a file or has headers to read. */
    request<M extends Method, P extends Path<M>>(
      method: M,
      path: P,
      ...args: Args<M, P>
    ): Promise<Omit<Response, "json"> & { json(): Promise<Result<M, P>> }>;
    /** Posts a request, and yields each line of JSON as it arrives. */
    stream<P extends Path<"post">>(path: P, ...args: Args<"post", P>): AsyncGenerator<Line<P>>;
    /** Returns the URL of a GET route, for a download link. */
    url<P extends Path<"get">>(path: P, ...args: Args<"get", P>): string;
  };

  /** The message that each WebSocket sends. OpenAPI cannot describe sockets. */
  interface SocketMessages {
    "/games/{game}": {
      game: Result<"get", "/games/{game}">;
      chat: Result<"get", "/games/{game}/chat">;
    };
    "/events/{event}": { version: number; revision: number; attachments: number };
    "/live/{event}/boards/{board}": Result<"get", "/live/{event}/boards/{board}">;
    "/duplicate/{sitting}": Result<"get", "/duplicate/{sitting}">;
  }

  type Paths = import("../../../../build/api").paths;
  type Routes = { [P in keyof Paths as P extends `/api${infer Rest}` ? Rest : never]: Paths[P] };
  type Operation<M extends Method, P> = NonNullable<Routes[P & keyof Routes][M]>;
  type Part<T, Key extends keyof T> = T[Key] extends undefined ? {} : NonNullable<T[Key]>;
  type NothingExtra<T> = keyof T extends never ? Record<string, never> : T;
  type Success<Responses, Type extends string> = Responses[keyof Responses &
    (200 | 201 | 202 | 204)] extends {
    content: Record<Type, infer Content>;
  }
    ? Content
    : null;
  /** In a URL a number may be given as text, and null leaves an optional parameter out. */
  type UrlValues<T> = {
    [K in keyof T]:
      T[K] | (number extends T[K] ? string : never) | (undefined extends T[K] ? null : never);
  };
}
