import { type Clip, type Sound, Wait } from "./clip";

/**
 * One stretch of performance, which is paused and stopped as a whole. It begins paused.
 * Once it is stopped nothing that awaits it goes on, so its users need no checks of their own.
 */
export class Run {
  private clips = new Map<Clip, () => void>();
  private state: "paused" | "going" | "stopped" = "paused";

  constructor(private sound: () => Sound) {}

  /** Plays the clips together, until the first of them ends. */
  async play(...clips: Clip[]): Promise<void> {
    await new Promise<void>((resolve) => {
      const end = () => {
        for (const clip of clips) this.drop(clip);
        resolve();
      };
      for (const clip of clips) this.clips.set(clip, end);
      if (this.state === "going") this.start(clips);
    });
    if (this.state === "stopped") await new Promise(() => {});
  }

  wait = (ms: number) => this.play(new Wait(ms));

  setGoing(going: boolean) {
    if (this.state !== (going ? "paused" : "going")) return;
    this.state = going ? "going" : "paused";
    if (going) this.start([...this.clips.keys()]);
    else for (const clip of this.clips.keys()) clip.pause();
  }

  /** Has what is playing take up a new speed or volume. */
  retune() {
    if (this.state !== "going") return;
    this.setGoing(false);
    this.setGoing(true);
  }

  stop() {
    this.state = "stopped";
    for (const clip of this.clips.keys()) this.drop(clip);
  }

  private start(clips: Clip[]) {
    for (const clip of clips) {
      // One that ends at once takes its companions with it.
      const end = this.clips.get(clip);
      if (end) clip.play(this.sound(), end);
    }
  }

  private drop(clip: Clip) {
    if (!this.clips.delete(clip)) return;
    clip.pause();
    clip.stop?.();
  }
}
