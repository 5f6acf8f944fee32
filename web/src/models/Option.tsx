import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface OptionProps {
  icon: LucideIcon;
  title: string;
  text: string;
  badge?: ReactNode;
  checked: boolean;
  onCheck(): void;
  /** Shown while it is the one that is checked. */
  children: ReactNode;
}

/** A radio button drawn as a card. */
export function Option({
  icon: Icon,
  title,
  text,
  badge,
  checked,
  onCheck,
  children,
}: OptionProps) {
  return (
    <div className="models-option">
      <label>
        <Icon />
        <span className="grow">
          <span className="row">
            <strong>{title}</strong>
            {badge}
          </span>
          <span className="muted small">{text}</span>
        </span>
        <input type="radio" name="source" checked={checked} onChange={onCheck} />
      </label>
      {checked && <div className="stack">{children}</div>}
    </div>
  );
}
