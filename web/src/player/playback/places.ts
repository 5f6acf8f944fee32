import type { Speech } from "../../actions/engine";
import type { Action, Lesson, Scene } from "../../lesson/model";
import type { Lead, Place } from "../seams";

export const isSpeech = (action: Action): action is Speech => action.type === "speech";

export const sceneAt = (lesson: Lesson, { sceneId }: Place) =>
  lesson.scenes.find((scene) => scene.id === sceneId);

/** The closing page comes after the last scene. */
export function sceneIndex(lesson: Lesson, { sceneId }: Place) {
  const index = lesson.scenes.findIndex((scene) => scene.id === sceneId);
  return index < 0 ? lesson.scenes.length : index;
}

export const startOf = (lesson: Lesson, index: number): Place => ({
  sceneId: lesson.scenes[Math.max(0, index)]?.id ?? null,
  action: 0,
});

/** A stored place, which may be from before the lesson was edited. */
export function within(lesson: Lesson, place: Place | null): Place {
  if (place?.sceneId === null) return { sceneId: null, action: 0 };
  const scene = place && sceneAt(lesson, place);
  if (!place || !scene) return startOf(lesson, 0);
  return { sceneId: scene.id, action: Math.min(place.action, scene.actions.length) };
}

/** The next line to be said after a place, in its scene or the one that follows. */
export function lineAfter(lesson: Lesson, place: Place) {
  const [scene, next] = lesson.scenes.slice(sceneIndex(lesson, place));
  return scene?.actions.slice(place.action + 1).find(isSpeech) ?? next?.actions.find(isSpeech);
}

/** The place one line on or back, which may be in the neighbouring scene. */
export function lineBeside(lesson: Lesson, place: Place, step: 1 | -1): Place {
  const actions = sceneAt(lesson, place)?.actions ?? [];
  const lines = actions.flatMap((action, index) => (isSpeech(action) ? [index] : []));
  const action =
    step > 0
      ? lines.find((index) => index > place.action)
      : lines.findLast((index) => index < place.action);
  if (action !== undefined) return { ...place, action };
  return startOf(lesson, sceneIndex(lesson, place) + step);
}

/** The spotlights and lasers that go with the action at `index`, since they lead up to it. */
export function pointersBefore({ actions }: Scene, index: number) {
  const past = actions.slice(0, index);
  return past.slice(past.findLastIndex(({ type }) => type !== "spotlight" && type !== "laser") + 1);
}

/** Where a place is in an edited lesson, and whether what is under way there can go on. */
export function carried(before: Lesson, after: Lesson, place: Place) {
  const [was, is] = [sceneAt(before, place), sceneAt(after, place)];
  if (!was && before.scenes.length) return { place, intact: true };
  if (!was || !is) return { place: startOf(after, sceneIndex(before, place)), intact: false };
  const anchor = Math.min(place.action, was.actions.length - 1);
  const found = is.actions.findIndex(({ id }) => id === was.actions[anchor]?.id);
  const scripted = was.actions.length + is.actions.length > 0;
  if (was.type !== is.type || was.status !== is.status || (scripted && found < 0))
    return { place: { ...place, action: 0 }, intact: false };
  return { place: { ...place, action: place.action + found - anchor }, intact: true };
}

/** Whether a follower must jump to the presenter, rather than finish its line and catch up. */
export function astray(lesson: Lesson, place: Place, lead: Lead, leadBefore?: Lead) {
  if (lead.sceneId !== place.sceneId || lead.action < (leadBefore?.action ?? 0)) return true;
  const missed = sceneAt(lesson, place)?.actions.slice(place.action, lead.action) ?? [];
  return missed.filter(isSpeech).length > 1;
}

/** How much of its scene lies before a place, from 0 to 1. */
export const shareOf = ({ actions }: Scene, place: Place) => place.action / actions.length || 0;
