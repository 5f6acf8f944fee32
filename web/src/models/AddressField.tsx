import { Field, Input } from "../ui";
import { useStrings } from "./setupStrings";

export function AddressField({ value, onChange }: { value: string; onChange(url: string): void }) {
  const t = useStrings();
  return (
    <Field label={t.address}>
      <Input
        required
        type="url"
        placeholder="https://example.com/v1"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}
