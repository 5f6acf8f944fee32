import { useAction } from "../lib/async";
import { NameSelect } from "../models/NameSelect";
import { Button, ErrorNotice, Field } from "../ui";
import { useStrings } from "./formStrings";
import { type Setup, testSetup } from "./roster";

interface ModelFieldProps {
  saved?: Setup;
  value: string | null;
  onChange(value: string | null): void;
}

/** An external agent's model. Only its own program knows the choices, and a test asks it. */
export function ModelField({ saved, value, onChange }: ModelFieldProps) {
  const t = useStrings();
  const { busy, error, run } = useAction();
  const known = (saved?.checkup?.models ?? []).map(({ id, name }) => ({
    value: id,
    label: name || id,
  }));
  return (
    <Field label={t.model}>
      <div className="row agents-model">
        <NameSelect
          groups={[{ options: [{ value: "", label: t.ownModel }, ...known] }]}
          value={value ?? ""}
          onChange={(name) => onChange(name.trim() || null)}
        />
        {saved && !saved.checkup && (
          <Button busy={busy} onClick={() => run(() => testSetup(saved))}>
            {t.listModels}
          </Button>
        )}
      </div>
      <ErrorNotice error={error ?? saved?.problem} />
    </Field>
  );
}
