import { ApiError, request } from "../../api/client";
import type { Attachment } from "../../api/types";
import { randomId } from "../../lib/ids";
import { Store } from "../../lib/store";
import { toast } from "../../ui";
import { draftOf } from "../draft";

export interface Upload {
  key: string;
  name: string;
  control: AbortController;
}

const byRoom = new Map<string, Store<Upload[]>>();

/** The files that are on their way into a room's draft. They outlast a change of room. */
export function uploadsOf(roomId: string): Store<Upload[]> {
  const uploads = byRoom.get(roomId) ?? new Store<Upload[]>([]);
  byRoom.set(roomId, uploads);
  return uploads;
}

export function attach(roomId: string, files: File[]) {
  for (const file of files) upload(roomId, file);
}

export const addressOf = (roomId: string, { id, name }: Attachment) =>
  `/api/rooms/${roomId}/attachments/${encodeURIComponent(id)}?${new URLSearchParams({ name })}`;

const naming = (name: string, error: unknown) =>
  error instanceof ApiError
    ? { ...error.problem, message: `${name}: ${error.problem.message}` }
    : error;

async function upload(roomId: string, file: File) {
  const [uploads, draft] = [uploadsOf(roomId), draftOf(roomId)];
  const { name } = file;
  const mine = { key: randomId(), name, control: new AbortController() };
  const { signal } = mine.control;
  uploads.set([...uploads.get(), mine]);
  try {
    const url = `/api/rooms/${roomId}/attachments?${new URLSearchParams({ name })}`;
    const reply = await request(url, { method: "POST", body: file, signal });
    const kept: Attachment = await reply.json();
    const others = draft.get().files?.filter(({ id }) => id !== kept.id) ?? [];
    draft.set({ ...draft.get(), files: [...others, kept] });
  } catch (error) {
    if (!signal.aborted) toast.error(naming(name, error));
  } finally {
    uploads.set(uploads.get().filter((each) => each !== mine));
  }
}
