import { BellRing } from "lucide-react";
import { useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import type { Approval } from "../../api/types";
import { useSession } from "../session";
import { useStrings } from "./strings";
import { cardOf } from "./WorkBar";

function onFullScreen(changed: () => void) {
  document.addEventListener("fullscreenchange", changed);
  return () => document.removeEventListener("fullscreenchange", changed);
}

/** Calls a person back from a pane that has `covered` the conversation, or fills the screen. */
export default function Beckon({ approval, covered }: { approval: Approval; covered: boolean }) {
  const t = useStrings();
  const { stageOpen, relationsOpen } = useSession();
  const filling = useSyncExternalStore(onFullScreen, () => document.fullscreenElement);

  async function show() {
    if (filling) await document.exitFullscreen();
    if (covered) for (const open of [stageOpen, relationsOpen]) open.set(false);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(cardOf(approval.id))?.focus());
  }

  if (!covered && !filling) return null;
  return createPortal(
    <button type="button" className="work-pointer work-beckon" data-urgent onClick={show}>
      <BellRing />
      <span className="truncate">{t.needsYou(approval.agentName)}</span>
    </button>,
    filling ?? document.body,
  );
}
