import {
  AlignLeft,
  AtSign,
  Calendar,
  CalendarClock,
  CircleDot,
  DecimalsArrowRight,
  Hash,
  Heading,
  Link,
  ListChecks,
  type LucideIcon,
  Phone,
  Star,
  TableProperties,
  ToggleRight,
  Type,
} from "lucide-react";
import type { ComponentProps } from "react";
import { Menu } from "../ui";
import type { Kind } from "./fields";
import { useKindNames } from "./strings";

export const KIND_ICONS: Record<Kind, LucideIcon> = {
  text: Type,
  longtext: AlignLeft,
  choice: CircleDot,
  multichoice: ListChecks,
  boolean: ToggleRight,
  rating: Star,
  integer: Hash,
  number: DecimalsArrowRight,
  date: Calendar,
  datetime: CalendarClock,
  email: AtSign,
  phone: Phone,
  url: Link,
  ref: TableProperties,
  section: Heading,
};

interface KindPickerProps<K> extends Pick<ComponentProps<typeof Menu>, "trigger"> {
  kinds: K[];
  current?: K;
  onPick(kind: K): void;
}

export function KindPicker<K extends Kind>({
  kinds,
  current,
  onPick,
  trigger,
}: KindPickerProps<K>) {
  const names = useKindNames();
  const items = kinds.map((kind) => ({
    label: names[kind],
    icon: KIND_ICONS[kind],
    checked: current && kind === current,
    onSelect: () => onPick(kind),
  }));
  return (
    <div className="modelling-kinds">
      <Menu trigger={trigger} items={items} />
    </div>
  );
}
