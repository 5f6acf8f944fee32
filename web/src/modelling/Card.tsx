import type { LucideIcon } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useStrings } from "./strings";

interface CardProps {
  icon: LucideIcon;
  title: string;
  /** What it says of itself while it is shut. */
  summary: ReactNode;
  required?: boolean;
  /** It stands over the cards that follow it. */
  heading?: boolean;
  grip: ReactNode;
  open: boolean;
  onOpen(): void;
  /** The control for its title, and those for the rest. */
  top: ReactNode;
  children: ReactNode;
}

/** A line in a list, which opens into its controls. */
export function Card({ icon: Icon, title, open, grip, ...props }: CardProps) {
  const t = useStrings();
  const card = useRef<HTMLDivElement>(null);
  const pressed = useRef(false);
  useLayoutEffect(() => {
    if (!open) return;
    card.current?.scrollIntoView({ block: "nearest" });
    // The button that had the focus is gone. On a phone, a field would bring up the keyboard.
    const next = matchMedia("(pointer: coarse)").matches ? "[data-grip]" : ".input";
    if (pressed.current) card.current?.querySelector<HTMLElement>(next)?.focus();
    pressed.current = false;
  }, [open]);
  return (
    <div ref={card} className="card modelling-card" data-open={open} data-heading={props.heading}>
      <div className="modelling-top">
        {grip}
        {open ? (
          props.top
        ) : (
          <button
            type="button"
            className="modelling-line"
            aria-expanded={false}
            onClick={() => {
              pressed.current = true;
              props.onOpen();
            }}
          >
            <Icon />
            <span className="grow">
              <strong className="truncate" data-required={props.required}>
                {title || t.untitled}
              </strong>
              <small className="truncate muted">{props.summary}</small>
            </span>
          </button>
        )}
      </div>
      {open && <div className="modelling-body">{props.children}</div>}
    </div>
  );
}

/** As a ref: the text is selected, so that typing replaces it. */
export function takeFocus(input: HTMLInputElement | HTMLTextAreaElement | null) {
  input?.focus();
  input?.select();
}
