import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

const FieldContext = createContext<{ id?: string; "aria-describedby"?: string }>({});

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels the one `Input`, `Textarea` or `Select` inside it. */
export function Field({ label, hint, className = "", children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      <FieldContext value={{ id, "aria-describedby": hintId }}>{children}</FieldContext>
      {hint && (
        <p id={hintId} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className = "", ...rest }: ComponentProps<"input">) {
  return <input {...use(FieldContext)} className={`input ${className}`} {...rest} />;
}

export function Textarea({ className = "", ...rest }: ComponentProps<"textarea">) {
  return <textarea {...use(FieldContext)} className={`input ${className}`} rows={3} {...rest} />;
}

export function Select({ className = "", ...rest }: ComponentProps<"select">) {
  return <select {...use(FieldContext)} className={`input ${className}`} {...rest} />;
}

interface SwitchProps {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps) {
  return (
    <label className="switch">
      <span className="grow">
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <input
        type="checkbox"
        role="switch"
        aria-checked={checked}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
    </label>
  );
}
