import { PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui";
import { useRoomsPane } from "./layout";
import { useStrings } from "./strings";

/** Shows or hides the list of rooms. It is drawn `inside` that list, or outside while it is hidden. */
export function RoomsToggle({ inside = false }: { inside?: boolean }) {
  const t = useStrings();
  const [open, setOpen] = useRoomsPane();
  if (open !== inside) return null;
  return (
    <IconButton
      icon={PanelLeft}
      label={open ? t.hideRooms : t.showRooms}
      onClick={() => setOpen(!open)}
    />
  );
}

/** The middle of the page when there is no room to show. */
export function BarePane({ children }: { children: ReactNode }) {
  return (
    <div className="pane grow">
      <header className="pane-header row">
        <RoomsToggle />
      </header>
      <div className="pane-centre">{children}</div>
    </div>
  );
}
