import { Countdown, until } from "../../actions/clip";
import type { Engine } from "../../actions/engine";
import type { Run } from "../../actions/run";
import type { ActionOf, Lesson } from "../../lesson/model";
import { Store } from "../../lib/store";
import type { Place } from "../seams";
import type { LiveLead } from "./lead";
import { carried, isSpeech, lineAfter, pointersBefore, sceneAt } from "./places";

/** Lets a scene be drawn before it is spoken of, and keeps quiet while scenes are flipped through. */
const LEAD_IN_MS = 250;
/** How long a slide stays after its script, or if it has none. */
const LEAD_OUT_MS = 800;
const UNSCRIPTED_MS = 5000;
const INVITE_AFTER_MS = 3000;
export const INVITATION_MS = 5000;

/** Keeps the place in a lesson, and performs a scene's script from there. */
export class Script {
  readonly place = new Store<Place>({ sceneId: null, action: 0 });
  readonly invitation = new Store<ActionOf<"discussion"> | undefined>(undefined);
  /** A follower begins no action before the presenter has. */
  readonly lead = new Store<LiveLead | undefined>(undefined);

  constructor(
    public lesson: Lesson,
    private engine: Engine,
    private onSlideOver: () => void,
  ) {}

  get scene() {
    return sceneAt(this.lesson, this.place.get());
  }

  /** Shows a place at once, and performs from there when the run goes. */
  cue(place: Place, run: Run) {
    const scene = sceneAt(this.lesson, place);
    const actions = scene?.actions ?? [];
    const past = actions.slice(0, place.action);
    const line = actions.slice(0, place.action + 1).findLast(isSpeech);
    this.invitation.set(undefined);
    this.engine.restore(past, line);
    this.place.set(place);
    if (scene?.status === "ready") this.perform(run);
    if (scene?.type !== "slide" && place.action >= actions.length) this.uncover();
  }

  /** Takes an edited lesson. Gives the place to cue, unless what is under way can go on. */
  revise(lesson: Lesson) {
    const { place, intact } = carried(this.lesson, lesson, this.place.get());
    this.lesson = lesson;
    if (!intact) return place;
    if (place.action !== this.place.get().action) this.place.set(place);
    return undefined;
  }

  async invite(discussion: ActionOf<"discussion">, run: Run) {
    await run.play(new Countdown(INVITE_AFTER_MS));
    this.invitation.set(discussion);
    const declined = until(this.invitation, (shown) => !shown);
    await run.play(new Countdown(INVITATION_MS), declined);
    this.invitation.set(undefined);
  }

  step() {
    const { sceneId, action } = this.place.get();
    this.place.set({ sceneId, action: action + 1 });
  }

  private async perform(run: Run) {
    const index = () => this.place.get().action;
    const current = () => this.scene?.actions[index()];
    await run.wait(LEAD_IN_MS);
    for (const pointer of this.scene ? pointersBefore(this.scene, index()) : [])
      this.engine.perform(pointer, run);
    while (current()) {
      await run.play(until(this.lead, (lead) => !lead || lead.action >= index()));
      const action = current();
      const performed = action && this.engine.perform(action, run);
      this.engine.prepare(lineAfter(this.lesson, this.place.get()));
      await performed;
      this.step();
    }
    if (this.scene?.type !== "slide") return this.uncover();
    await run.wait(this.scene.actions.length ? LEAD_OUT_MS : UNSCRIPTED_MS);
    await run.play(until(this.lead, (lead) => !lead));
    this.onSlideOver();
  }

  /** It is the learner's turn, so the board gets out of their way. */
  private uncover() {
    if (this.engine.shown.get().board.open) this.engine.mark({ id: "uncover", type: "wb_close" });
  }
}
