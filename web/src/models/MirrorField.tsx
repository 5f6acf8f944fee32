import type { ReactNode } from "react";
import { api } from "../api/client";
import { Field, Input } from "../ui";
import { useStrings } from "./setupStrings";

export const saveMirror = (url: string) => api.put("/api/admin/models/mirror", { body: { url } });

interface MirrorFieldProps {
  value: string;
  open: boolean;
  onChange(value: string): void;
  /** A button beside the address. */
  children?: ReactNode;
}

export function MirrorField({ value, open, onChange, children }: MirrorFieldProps) {
  const t = useStrings();
  return (
    <details className="models-more" open={open}>
      <summary>{t.useMirror}</summary>
      <Field label={t.mirror} hint={t.mirrorHint}>
        <div className="row">
          <Input
            type="url"
            placeholder="https://hf-mirror.com"
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
          {children}
        </div>
      </Field>
    </details>
  );
}
