import { QrCode } from "lucide-react";
import type { ReactNode } from "react";
import type { Artifact } from "../api/types";
import { defineStrings } from "../lib/i18n";
import { useDialog } from "../shell/dialogs";
import { useHeldAccess } from "../stage/useHeldAccess";
import { Button } from "../ui";

export const useOfferStrings = defineStrings({
  grant: ["Approve", "批准"],
  link: ["Link and QR code", "链接和二维码"],
});

export const PUBLIC_LINK = /https?:\/\/\S+\/p\/\S/;

/** A notice's link is as it was then; the dialog has the present one, and says who can reach it. */
export function ToPublicLink({ artifact: { id } }: { artifact: Artifact }) {
  const [dialog, openDialog] = useDialog();
  const open = () => openDialog(import("../public/PublishDialog"), { artifactId: id });
  return (
    <>
      <Button size="small" icon={QrCode} onClick={open}>
        {useOfferStrings().link}
      </Button>
      {dialog}
    </>
  );
}

export function WhileHeld({ artifact, children }: { artifact: Artifact; children: ReactNode }) {
  return useHeldAccess(artifact) && children;
}
