import { useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { Button, FormDialog } from "../ui";
import { useStrings } from "./strings";

interface RevokeButtonProps {
  link: Schemas["InvitationLink"];
  onRevoked(): Promise<void>;
}

export function RevokeButton({ link, onRevoked }: RevokeButtonProps) {
  const t = useStrings();
  const [asking, setAsking] = useState(false);
  const path = { room_id: link.roomId, invitation_id: link.id };
  const revoke = () =>
    api.delete("/api/rooms/{room_id}/invitations/{invitation_id}", { path }).then(onRevoked);
  return (
    <>
      <Button size="small" variant="ghost" onClick={() => setAsking(true)}>
        {t.revoke}
      </Button>
      {asking && (
        <FormDialog
          danger
          title={t.revokeTitle}
          submitLabel={t.revoke}
          onSubmit={revoke}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{t.revokeText}</p>
        </FormDialog>
      )}
    </>
  );
}
