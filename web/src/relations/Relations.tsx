import { ArrowLeft, PanelRightClose } from "lucide-react";
import { lazy, useEffect, useRef, useState } from "react";
import { useRoom, useSession } from "../chat/session";
import { useTalkWays } from "../chat/TalkMenu";
import { useMuted } from "../classroom/watch";
import { remembered, useStore } from "../lib/store";
import { Boundary } from "../shell/Boundary";
import { phone } from "../shell/layout";
import { Button, ErrorNotice, IconButton, Loading, Tabs } from "../ui";
import type { Places } from "./graph/picture";
import { List } from "./List";
import { Participants } from "./Participants";
import { useStrings } from "./strings";
import { Timeline } from "./Timeline";
import { Toolbar } from "./Toolbar";
import { useCast } from "./useCast";
import { EditsContext, useRelations } from "./useRelations";
import "./relations.css";

const GraphView = lazy(() => import("./graph/GraphView"));

const VIEWS = ["graph", "list", "timeline", "participants"] as const;

const lastView = remembered<(typeof VIEWS)[number]>("relationsView", "graph");

/** The panel beside the conversation: who is in the cast, and how they regard one another. */
export default function Relations() {
  const t = useStrings();
  const { relationsOpen } = useSession();
  const single = useStore(phone);
  const view = useStore(lastView);
  const { graph, fresh, edits, error, reload } = useRelations();
  const [chosen, setFocus] = useState("");
  const focus = useCast().agents.has(chosen) ? chosen : "";
  const [places] = useState<Places>(() => new Map());
  const hide = () => relationsOpen.set(false);
  const tabs = VIEWS.map((id) => ({ id, label: t[id] }));
  const shown = graph && { graph, fresh, focus };
  return (
    <section ref={useBorrowedFocus()} className="relations" aria-label={t.relationships}>
      <header className="pane-header row">
        {single && <IconButton icon={ArrowLeft} label={t.toChat} onClick={hide} />}
        <Tabs label={t.relationships} tabs={tabs} value={view} onChange={lastView.set} />
        <span className="grow" />
        {!single && <IconButton icon={PanelRightClose} label={t.hide} onClick={hide} />}
      </header>
      <ErrorNotice error={error} onRetry={reload} />
      {shown ? (
        <EditsContext value={edits}>
          {view !== "participants" && <Toolbar {...shown} onFocus={setFocus} />}
          <div className="relations-view" role="tabpanel" aria-label={t[view]}>
            <Boundary key={view}>
              {view === "graph" && <GraphView {...shown} places={places} onFocus={setFocus} />}
              {view === "list" && <List key={focus} {...shown} />}
              {view === "timeline" && <Timeline key={focus} focus={focus} />}
              {view === "participants" && <Participants graph={graph} />}
            </Boundary>
          </div>
        </EditsContext>
      ) : (
        !error && <Loading />
      )}
      <TalkButtons />
    </section>
  );
}

/** The whole transcript lies between the panel and its button, so the keyboard is brought along. */
function useBorrowedFocus() {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    if (!(opener instanceof HTMLButtonElement)) return;
    panel.current?.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    return () => void (document.activeElement === document.body && opener.focus());
  }, []);
  return panel;
}

function TalkButtons() {
  const [ways, dialog] = useTalkWays();
  const archived = useRoom((state) => state.room.archived);
  if (useMuted() || archived) return null;
  return (
    <footer className="relations-talk row">
      {ways.map(({ label, icon, disabled, onSelect }) => (
        <Button key={label} size="small" icon={icon} disabled={disabled} onClick={onSelect}>
          {label}
        </Button>
      ))}
      {dialog}
    </footer>
  );
}
