import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { ConfirmButton } from "../ui";
import { useStrings } from "./strings";

interface RevokeButtonProps {
  link: Schemas["InvitationLink"];
  onRevoked(): Promise<void>;
}

export function RevokeButton({ link, onRevoked }: RevokeButtonProps) {
  const t = useStrings();
  const path = { room_id: link.roomId, invitation_id: link.id };
  const revoke = () =>
    api.delete("/api/rooms/{room_id}/invitations/{invitation_id}", { path }).then(onRevoked);
  return (
    <ConfirmButton label={t.revoke} title={t.revokeTitle} text={t.revokeText} onConfirm={revoke} />
  );
}
