import { X } from "lucide-react";
import { useStore } from "../lib/store";
import { me } from "../people/me";
import { Button, ErrorNotice, IconButton, toast, useCommonStrings } from "../ui";
import { EmbeddedProgress } from "./EmbeddedProgress";
import { isBusy, startEmbedded, stopEmbedded, useModelStatus } from "./status";

/** Shows while the embedded model downloads, converts or loads, or has failed. */
export function ModelProgress() {
  const t = useCommonStrings();
  const owner = useStore(me)?.role === "owner";
  const embedded = useModelStatus()?.embedded;
  if (!embedded || !(isBusy(embedded) || embedded.problem)) return null;
  const actions = owner && (
    <>
      <Button size="small" onClick={() => startEmbedded().catch(toast.error)}>
        {t.retry}
      </Button>
      <IconButton
        icon={X}
        size="small"
        label={t.close}
        onClick={() => stopEmbedded().catch(toast.error)}
      />
    </>
  );
  return (
    <div className="models-strip small">
      <EmbeddedProgress embedded={embedded} />
      <ErrorNotice error={embedded.problem} action={actions} />
    </div>
  );
}
