import { X } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { Store, useStore } from "../lib/store";
import { IconButton } from "./Button";
import { ErrorNotice, Notice, type Tone } from "./Notice";
import { useCommonStrings } from "./strings";

type Content = { tone: Tone; text: string; detail?: string } | { error: unknown };

const toasts = new Store<(Content & { id: number })[]>([]);
let count = 0;

const dismiss = (id: number) => toasts.set(toasts.get().filter((shown) => shown.id !== id));

function show(content: Content, seconds: number) {
  const id = ++count;
  toasts.set([...toasts.get().slice(-2), { ...content, id }]);
  setTimeout(() => dismiss(id), seconds * 1000);
}

export const toast = {
  info: (text: string) => show({ tone: "neutral", text }, 5),
  success: (text: string) => show({ tone: "success", text }, 3),
  warning: (text: string, detail?: string) => show({ tone: "warning", text, detail }, 20),
  /** Takes what `ErrorNotice` takes, so `.catch(toast.error)` works. */
  error: (error: unknown) => show({ error }, 10),
};

export function Toasts() {
  const t = useCommonStrings();
  const shown = useStore(toasts);
  const layer = useRef<HTMLDivElement>(null);
  // Opening it afresh puts it above any dialog that has opened since.
  useLayoutEffect(() => {
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(shown.length > 0);
  }, [shown]);
  return (
    <div ref={layer} popover="manual" className="toasts">
      {shown.map((item) => {
        const close = (
          <IconButton icon={X} size="small" label={t.close} onClick={() => dismiss(item.id)} />
        );
        return (
          <div key={item.id}>
            {"error" in item ? (
              <ErrorNotice error={item.error} action={close} />
            ) : (
              <Notice tone={item.tone} detail={item.detail} action={close}>
                {item.text}
              </Notice>
            )}
          </div>
        );
      })}
    </div>
  );
}
