import { useEffect } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { type RoomSession, useRights, useSession } from "../chat/session";
import { defineStrings } from "../lib/i18n";
import { Store, useStore } from "../lib/store";
import { me } from "../people/me";

export type Class = Schemas["ClassState"];

/** A room's classes, kept current: all of them for a teacher, and a learner's own. */
class ClassWatch {
  readonly state = new Store<{ classes?: Class[]; error?: unknown }>({});
  private newest = new Map<string, Class>();
  private listed?: Set<string>;

  constructor(private session: RoomSession) {
    session.listen((event) => event.type === "class" && this.take(event.data));
    this.load();
  }

  load = async () => {
    try {
      const classes = await api.get("/api/rooms/{room_id}/classes", { path: this.session.path });
      this.listed = new Set(classes.map(({ id }) => id));
      this.take(...classes);
    } catch (error) {
      this.state.set({ error });
    }
  };

  /** From the stream or from a reply, in whichever order they come. */
  take = (...states: Class[]) => {
    const { listed, newest } = this;
    for (const state of states)
      if (state.version > (newest.get(state.id)?.version ?? -1)) newest.set(state.id, state);
    if (!listed) return;
    const teaches = this.session.state.get().room.role !== "guest";
    const classes = [...newest.values()]
      .filter(({ id, deleted }) => !deleted && (teaches || listed.has(id)))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    this.state.set({ classes });
  };

  find = (id?: string) => this.newest.get(id ?? "");
}

const watches = new WeakMap<RoomSession, ClassWatch>();

export function watchOf(session: RoomSession) {
  const watch = watches.get(session) ?? new ClassWatch(session);
  watches.set(session, watch);
  return watch;
}

export const useClasses = () => useStore(watchOf(useSession()).state);

export const hasMe = (learners: { id: string }[]) => learners.some(({ id }) => id === me.get()?.id);

const useStrings = defineStrings({
  follow: [
    "The class is muted. Raise your hand in the lesson to speak.",
    "全班已静音。想发言请在课上举手。",
  ],
  own: [
    "Ask your questions in the lesson. Only you see the answers.",
    "请在课上提问，回答只有你能看到。",
  ],
});

/** Why this person may not write to the room now, or null if they may. */
export function useMuted(): string | null {
  const t = useStrings();
  const { steer } = useRights();
  const { classes = [] } = useClasses();
  if (steer || classes.length === 0 || classes.some(({ floor }) => hasMe(floor))) return null;
  return classes.some(({ pacing }) => pacing === "follow") ? t.follow : t.own;
}

/** Opens a learner's lesson when they arrive, whatever else is on the stage. */
export function useClassCue() {
  const session = useSession();
  const { steer } = useRights();
  const { classes } = useClasses();
  const attended = steer ? "" : (classes ?? []).map(({ artifactId }) => artifactId).join();
  useEffect(() => {
    if (!attended) return;
    const lessons = attended.split(",");
    const shown = lessons.find((id) => id === session.selection.get()?.artifactId);
    session.select(shown ?? (lessons.at(-1) as string));
    session.stageOpen.set(true);
  }, [attended, session]);
}
