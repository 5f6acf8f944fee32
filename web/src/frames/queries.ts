import { ApiError, request } from "../api/client";
import type { Query } from "../data/model";

export const WRITES = new Set(["create", "update", "delete"]);

const posting =
  (url: string): Query =>
  async (body) => {
    const headers = { "content-type": "application/json" };
    return (await request(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };

/** With `framed`, the server leaves out the caller's rights as an editor. */
export const artifactQuery = (id: string, { framed = false } = {}) =>
  posting(`/api/artifacts/${encodeURIComponent(id)}/data${framed ? "?framed=true" : ""}`);

export const publicQuery = (secret: string) =>
  posting(`/api/public/${encodeURIComponent(secret)}/data`);

export const readOnly =
  (query: Query): Query =>
  async (body) => {
    if (!WRITES.has(body.op)) return query(body);
    const message = "This is a preview, so nothing was saved.";
    throw new ApiError(403, { code: "read_only", message, hint: null });
  };
