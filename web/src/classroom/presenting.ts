import { api } from "../api/client";
import type { RoomSession } from "../chat/session";
import type { Lesson } from "../lesson/model";
import { me } from "../people/me";
import type { Lead } from "../player/seams";
import { relay } from "./relay";
import { type Class, watchOf } from "./watch";

export const isPresenter = (group?: Class) => group?.presenterId === me.get()?.id;

/** Where a class that follows is: before it is first taught, waiting at the beginning. */
export const leadOf = (group: Class, lesson: Lesson): Lead =>
  group.lead ?? { sceneId: lesson.scenes[0]?.id ?? null, action: 0, playing: false, speed: 1 };

/** Takes a class up where it was left. */
export async function startPresenting(session: RoomSession, group: Class, lesson: Lesson) {
  const body = { ...leadOf(group, lesson), playing: false };
  const path = { class_id: group.id };
  watchOf(session).take(await api.put("/api/classes/{class_id}/lead", { path, body }));
}

export async function stopPresenting(session: RoomSession, { id }: Class) {
  const path = { class_id: id };
  watchOf(session).take(await api.delete("/api/classes/{class_id}/lead", { path }));
}

/** Passes a player's moves on to a class, for as long as this person is its presenter. */
export function presenter(session: RoomSession, class_id: string) {
  let last: Lead | undefined;
  const send = relay(async (body: Lead) => {
    if (isPresenter(watchOf(session).find(class_id)))
      await api.put("/api/classes/{class_id}/lead", { path: { class_id }, body });
  });
  const lead = (to: Lead) => {
    last = to;
    send(to);
  };
  return {
    lead,
    /** After a lost connection, in which a move may have been lost too. */
    repeat: () => void (last && send(last)),
    pause: () => void (last?.playing && lead({ ...last, playing: false })),
  };
}
