import { FileUp, X } from "lucide-react";
import { useRef } from "react";
import type { OpenRoom } from "../api/types";
import { Button, IconButton, toast, useCommonStrings } from "../ui";
import { useStrings } from "./strings";

export interface Universe {
  filename: string;
  text: string;
}

/** Gives a function that tells of whatever the server ignored in a file. */
export function useUniverseWarnings() {
  const t = useStrings();
  return ({ warnings }: OpenRoom) =>
    warnings.length > 0 && toast.warning(t.ignored, warnings.join("\n"));
}

interface UniversePickerProps {
  value?: Universe;
  onChange(universe?: Universe): void;
}

export function UniversePicker({ value, onChange }: UniversePickerProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const input = useRef<HTMLInputElement>(null);
  async function read(field: HTMLInputElement) {
    const file = field.files?.[0];
    if (file) onChange({ filename: file.name, text: await file.text() });
    // So that the same file can be chosen again once it is repaired.
    field.value = "";
  }
  return (
    <div className="row">
      <input
        ref={input}
        type="file"
        accept=".yaml,.yml"
        hidden
        onChange={(event) => read(event.target)}
      />
      <Button icon={FileUp} onClick={() => input.current?.click()}>
        {t.chooseUniverse}
      </Button>
      {value && (
        <>
          <span className="truncate">{value.filename}</span>
          <IconButton
            size="small"
            icon={X}
            label={common.remove}
            onClick={() => onChange(undefined)}
          />
        </>
      )}
    </div>
  );
}
