import { ApiError, api } from "../api/client";
import type { Person } from "../api/types";
import { Store } from "../lib/store";

/** Who is signed in. */
export const me = new Store<Person | null>(null);

export async function refreshMe() {
  try {
    me.set(await api.get("/api/me"));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    me.set(null);
  }
  return me.get();
}
