/** For tests: a playback with a voice that only keeps time, and the makings of lessons. */
import { vi } from "vitest";
import { type Sound, Wait } from "../../actions/clip";
import type { RoomEvent } from "../../api/types";
import type { Action, Lesson, Scene } from "../../lesson/model";
import type { Place, Talk } from "../seams";
import type { Voice } from "../voice/voice";
import { Playback } from "./playback";

export const LEAD_IN = 250;
export const LINE = 3000;

let count = 0;

export const action = (type: Action["type"], params = {}) =>
  ({ id: `a${++count}`, type, ...params }) as Action;
export const say = (text: string, agentId: string | null = null) =>
  action("speech", { text, agentId, voice: null, speed: 1, audioUrl: null });
export const draw = (elementId: string) =>
  action("wb_draw_shape", { elementId, shape: "circle", x: 0, y: 0, width: 9, height: 9 });

export const scene = (id: string, actions: Action[], more: Partial<Scene> = {}) =>
  ({ id, type: "slide", status: "ready", actions, ...more }) as Scene;

export function lessonOf(...scenes: Scene[]) {
  const cast = ["teacher", "clown"].map((id) => ({ id, name: id, voice: "" }));
  return { language: "en", cast, scenes } as Lesson;
}

export const pass = (ms: number) => vi.advanceTimersByTimeAsync(ms);

interface Setting {
  place?: Place;
  talk?: Partial<Talk>;
  voice?: Voice;
  media?: HTMLMediaElement;
}

export function rehearse(lesson: Lesson, { place, talk, voice, media }: Setting = {}) {
  const sound: Sound = { speed: 1, volume: 1 };
  const [prepared, begun, ended]: [string[], string[], string[]] = [[], [], []];
  const sounding = new Set<object>();
  const timekeeper: Voice = {
    prepare({ text }) {
      prepared.push(text);
      const wait = new Wait(LINE);
      let fresh = true;
      return {
        play(heard, onEnd) {
          if (sounding.size) throw new Error(`“${text}” is played over another line.`);
          if (fresh) begun.push(text);
          fresh = false;
          sounding.add(wait);
          wait.play(heard, () => {
            ended.push(text);
            onEnd();
          });
        },
        pause() {
          sounding.delete(wait);
          wait.pause();
        },
      };
    },
  };
  const playback = new Playback(lesson, place ?? null, {
    voice: voice ?? timekeeper,
    sound: () => sound,
    talk: () => talk as Talk | undefined,
    assetUrl: (source) => source,
    media: () => media ?? null,
  });
  return {
    playback,
    sound,
    prepared,
    begun,
    ended,
    mode: playback.mode.get,
    place: playback.script.place.get,
    shown: playback.engine.shown.get,
    hear: (type: RoomEvent["type"], data: object) => playback.hear({ type, data } as RoomEvent),
  };
}
