import { ApiError, api, request } from "../api/client";
import type { RoomSession } from "../chat/session";
import type { Lesson } from "../lesson/model";
import { randomId } from "../lib/ids";
import { me } from "../people/me";
import { halted, type LiveLead } from "../player/playback/lead";
import { relay } from "./relay";
import { type Class, watchOf } from "./watch";

/** Tells this page from the person's others. It is not stored, as a copied tab would share it. */
let page = randomId();
/** The classes that this page has moved. It presents to them from the lesson's other tabs too. */
const moved = new Set<string>();

addEventListener("pagehide", () => {
  for (const id of moved) {
    const closing = { method: "DELETE", keepalive: true };
    // Nobody is left to tell of a failure, and learners see that the teacher is away.
    request(`/api/classes/${id}/lead?page=${page}`, closing).catch(() => {});
  }
  moved.clear();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) page = randomId();
});

export const isPresenter = (group?: Class) => group?.presenterId === me.get()?.id;

export const presentsHere = (group: Class) => isPresenter(group) && group.presenterPage === page;

/** Where a class that follows is: before it is first taught, waiting at the beginning. */
export const leadOf = (group: Class, lesson: Lesson): LiveLead =>
  group.lead ?? { sceneId: lesson.scenes[0]?.id ?? null, action: 0, playing: false, speed: 1 };

async function move(session: RoomSession, class_id: string, lead: LiveLead, takeOver = false) {
  moved.add(class_id);
  const body = { ...lead, page, takeOver };
  watchOf(session).take(
    await api.put("/api/classes/{class_id}/lead", { path: { class_id }, body }),
  );
}

/** Takes a class up where it is, from whoever or whichever page had it. */
export const startPresenting = (session: RoomSession, group: Class, lesson: Lesson) =>
  move(session, group.id, halted(leadOf(group, lesson)), true);

export async function stopPresenting(session: RoomSession, { id }: Class) {
  const path = { class_id: id };
  watchOf(session).take(await api.delete("/api/classes/{class_id}/lead", { path }));
}

/** Passes a player's moves on to a class, for as long as this page presents to it. */
export function presenter(session: RoomSession, class_id: string) {
  const watch = watchOf(session);
  let last: LiveLead | undefined;
  const send = relay(async (to: LiveLead) => {
    const group = watch.find(class_id);
    if (!group || !(presentsHere(group) || (isPresenter(group) && group.pageClosed))) return;
    await move(session, class_id, to).catch((error) => {
      // A tab in the background has no stream, and learns only here that it was taken over.
      if (error instanceof ApiError && error.status === 409) return watch.load();
    });
  });
  const lead = (to: LiveLead) => {
    last = to;
    send(to);
  };
  return {
    lead,
    /** After a lost connection, in which a move may have been lost too. */
    repeat: () => void (last && send(last)),
    pause: () => void (last && lead(halted(last))),
  };
}
