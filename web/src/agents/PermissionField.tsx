import { useId } from "react";
import { useStrings } from "./formStrings";
import type { Setup } from "./roster";

type Permission = Setup["permission"];

const PERMISSIONS: Permission[] = ["ask", "acceptEdits", "plan"];

export function PermissionField({
  value,
  onChange,
}: {
  value: Permission;
  onChange(value: Permission): void;
}) {
  const t = useStrings();
  const group = useId();
  return (
    <fieldset className="agents-group">
      <legend>{t.permission}</legend>
      <div className="agents-modes">
        {PERMISSIONS.map((each) => (
          <label key={each}>
            <input
              type="radio"
              className="visually-hidden"
              name={group}
              checked={each === value}
              onChange={() => onChange(each)}
            />
            {t[each]}
          </label>
        ))}
      </div>
      <p className="muted small">
        {t[`${value}Text`]} {value !== "plan" && <strong>{t.unconfined}</strong>}
      </p>
    </fieldset>
  );
}
