import { useState } from "react";
import { Button } from "./Button";
import { FormDialog } from "./Dialog";

interface ConfirmButtonProps {
  label: string;
  title: string;
  /** What will happen. */
  text: string;
  onConfirm(): Promise<void>;
}

/** A quiet button that asks before it does something that cannot be undone. */
export function ConfirmButton({ label, title, text, onConfirm }: ConfirmButtonProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button size="small" variant="ghost" onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <FormDialog
          danger
          title={title}
          submitLabel={label}
          onSubmit={onConfirm}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{text}</p>
        </FormDialog>
      )}
    </>
  );
}
