import type { Store } from "../lib/store";

export interface Sound {
  speed: number;
  /** From 0, which is muted, to 1. */
  volume: number;
}

/** Anything that takes time and can be paused: a spoken line, a video, a wait. */
export interface Clip {
  /** Starts it, or resumes it where it was paused. */
  play(sound: Sound, onEnd: () => void): void;
  pause(): void;
  /** Ends it for good. Only a clip that holds something, such as a request, needs it. */
  stop?(): void;
  /** How much has been played, from 0 to 1. */
  progress?(): number;
}

/** A wait that is shorter at a higher speed. */
export class Wait implements Clip {
  private played = 0;
  private going?: { since: number; speed: number; timer: ReturnType<typeof setTimeout> };

  constructor(private ms: number) {}

  play({ speed }: Pick<Sound, "speed">, onEnd: () => void) {
    const timer = setTimeout(onEnd, (this.ms - this.played) / speed);
    this.going = { since: Date.now(), speed, timer };
  }

  pause() {
    this.played = this.elapsed();
    clearTimeout(this.going?.timer);
    this.going = undefined;
  }

  progress = () => (this.ms ? this.elapsed() / this.ms : 1);

  private elapsed() {
    const { since = 0, speed = 0 } = this.going ?? {};
    return Math.min(this.ms, this.played + (Date.now() - since) * speed);
  }
}

/** A wait that is as long at any speed, since it gives a person time to look or to choose. */
export class Countdown extends Wait {
  override play(_: Sound, onEnd: () => void) {
    super.play({ speed: 1 }, onEnd);
  }
}

/** Lasts until the store's value passes the test. */
export function until<T>(store: Store<T>, passes: (value: T) => boolean): Clip {
  let unsubscribe = () => {};
  return {
    play(_, onEnd) {
      const check = () => passes(store.get()) && onEnd();
      unsubscribe = store.subscribe(check);
      check();
    },
    pause: () => unsubscribe(),
  };
}
