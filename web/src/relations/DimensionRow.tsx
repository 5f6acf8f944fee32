import { type CSSProperties, useEffect, useEffectEvent, useRef, useState } from "react";
import type { GraphEdge } from "../api/types";
import { Input, toast } from "../ui";
import { useStrings } from "./strings";
import { percent, useTerm } from "./terms";

/** Each edit is told in the conversation, so a run of arrow keys is saved as one. */
const PAUSE_MS = 400;

interface DimensionRowProps {
  dimension: GraphEdge["dimensions"][number];
  disabled: boolean;
  onSave(value: number): Promise<void>;
}

export function DimensionRow({ dimension, disabled, onSave }: DimensionRowProps) {
  const t = useStrings();
  const name = useTerm()(dimension.type);
  // What is being dragged or typed stands until it is saved, whatever the cast says meanwhile.
  const [draft, setDraft] = useState<string>();
  const value = draft ?? dimension.value.toFixed(2);
  const row = useSettled(async (text) => {
    const wanted = Math.max(-1, Math.min(1, Number(text)));
    if (text && wanted !== dimension.value) await onSave(wanted).catch(toast.error);
    setDraft((now) => (now === text ? undefined : now));
  });
  const field = { min: -1, max: 1, step: 0.01, value, disabled };
  return (
    <div ref={row} className="relations-dimension">
      <span className="truncate">{name}</span>
      <input
        {...field}
        type="range"
        aria-label={name}
        style={{ "--value": Number(value) } as CSSProperties}
        onChange={(event) => setDraft(event.target.value)}
      />
      <Input
        {...field}
        type="number"
        aria-label={name}
        onChange={(event) => setDraft(event.target.value)}
      />
      <span className="muted small">
        <span className="visually-hidden">{t.confidence} </span>
        {percent(dimension.confidence)}
      </span>
    </div>
  );
}

/** Hears a field inside being let go of, left or entered. React's `onChange` hears every step. */
function useSettled(onSettled: (text: string) => void) {
  const ref = useRef<HTMLDivElement>(null);
  const settled = useEffectEvent(onSettled);
  useEffect(() => {
    const element = ref.current;
    let timer: ReturnType<typeof setTimeout>;
    const wait = ({ target }: Event) => {
      const { value } = target as HTMLInputElement;
      clearTimeout(timer);
      timer = setTimeout(() => settled(value), PAUSE_MS);
    };
    element?.addEventListener("change", wait);
    // The timer runs on, so that closing the editor at once loses nothing.
    return () => element?.removeEventListener("change", wait);
  }, []);
  return ref;
}
