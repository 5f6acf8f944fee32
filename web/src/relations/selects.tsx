import type { ComponentProps } from "react";
import { useRoom } from "../chat/session";
import { Select } from "../ui";
import { useStrings } from "./strings";
import { TYPES, useTerm } from "./terms";

interface PickerProps extends ComponentProps<"select"> {
  onPick(value: string): void;
}

/** With `blank`, nobody may be chosen, under that label. */
export function AgentSelect({ blank, onPick, ...rest }: PickerProps & { blank?: string }) {
  const cast = useRoom((state) => state.room.cast);
  return (
    <Select {...rest} onChange={(event) => onPick(event.target.value)}>
      {blank && <option value="">{blank}</option>}
      {cast.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}

/** It also shows what cannot be chosen: no type, several, or one that a cast made up. */
export function TypeSelect({ types, onPick, ...rest }: PickerProps & { types: string[] }) {
  const t = useStrings();
  const term = useTerm();
  const known = Object.keys(TYPES);
  const value = known.find((type) => type === types.join()) ?? "";
  return (
    <Select {...rest} value={value} onChange={(event) => onPick(event.target.value)}>
      {!value && <option value="">{types.map(term).join(" + ") || t.noType}</option>}
      {known.map((type) => (
        <option key={type} value={type}>
          {term(type)}
        </option>
      ))}
    </Select>
  );
}
