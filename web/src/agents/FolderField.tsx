import { useCallback, useId } from "react";
import { api } from "../api/client";
import { useLoad } from "../lib/async";
import { Field, Input } from "../ui";
import { useStrings } from "./formStrings";
import { VERBATIM } from "./SecretsField";

interface FolderFieldProps {
  required: boolean;
  value: string;
  onChange(value: string): void;
}

export function FolderField({ required, value, onChange }: FolderFieldProps) {
  const t = useStrings();
  const list = useId();
  const { data } = useLoad(
    useCallback(() => api.get("/api/admin/folders", { query: { typed: value } }), [value]),
  );
  return (
    <Field label={t.folder} hint={t.folderHint}>
      <Input
        {...VERBATIM}
        required={required}
        list={list}
        placeholder="~/project"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={list}>
        {data?.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
    </Field>
  );
}
