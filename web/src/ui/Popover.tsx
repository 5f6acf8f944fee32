import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { showBeside } from "./floating";

export interface TriggerProps {
  popoverTarget: string;
  "aria-expanded": boolean;
}

interface PopoverProps {
  /** Spread the props on a `Button` or `IconButton`. */
  trigger(props: TriggerProps): ReactNode;
  /** Rendered only while it is open. */
  children(close: () => void): ReactNode;
}

/** A panel beside a button. Esc or a click elsewhere closes it. */
export function Popover({ trigger, children }: PopoverProps) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const anchor = panel.current?.previousElementSibling;
    if (!open || !panel.current || !anchor) return;
    showBeside(panel.current, anchor, "edge");
    panel.current.querySelector<HTMLElement>("input, textarea, button:enabled")?.focus();
  }, [open]);
  return (
    <>
      {trigger({ popoverTarget: id, "aria-expanded": open })}
      <div
        id={id}
        ref={panel}
        popover="auto"
        className="floating popover"
        style={{ opacity: open ? 1 : 0 }}
        onToggle={(event) => event.target === panel.current && setOpen(event.newState === "open")}
      >
        {open && children(() => panel.current?.hidePopover())}
      </div>
    </>
  );
}
