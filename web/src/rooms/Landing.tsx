import { DoorOpen, Plus } from "lucide-react";
import { useCallback } from "react";
import { useLoad } from "../lib/async";
import { me } from "../people/me";
import { useDialog } from "../shell/dialogs";
import { BarePane } from "../shell/Pane";
import { navigate } from "../shell/router";
import { Button, EmptyState, ErrorNotice, Loading } from "../ui";
import { createRoom, lastRoomId, refreshRooms } from "./list";
import { useStrings } from "./strings";

/** Leads on to the room last visited, any open room, or for an owner who has none, a new one. */
export function Landing() {
  const t = useStrings();
  const [dialog, openDialog] = useDialog();
  const owner = me.get()?.role === "owner";
  const { data, error, reload } = useLoad(
    useCallback(async () => {
      const all = await refreshRooms();
      const open = all.filter((room) => !room.archived);
      const room = open.find(({ id }) => id === lastRoomId.get()) ?? open[0];
      if (room) navigate(`/rooms/${room.id}`, "replace");
      else if (owner && all.length === 0) await createRoom({ name: t.firstRoom }, "replace");
      else return all;
    }, [owner, t]),
  );
  if (error)
    return (
      <BarePane>
        <ErrorNotice error={error} onRetry={reload} />
      </BarePane>
    );
  if (!data) return <Loading />;
  return (
    <BarePane>
      <EmptyState
        icon={DoorOpen}
        title={data.length ? t.allArchived : t.noRooms}
        text={!owner && t.noRoomsText}
      >
        {owner && (
          <Button
            variant="primary"
            icon={Plus}
            onClick={() => openDialog(import("./NewRoomDialog"), {})}
          >
            {t.newRoom}
          </Button>
        )}
      </EmptyState>
      {dialog}
    </BarePane>
  );
}
