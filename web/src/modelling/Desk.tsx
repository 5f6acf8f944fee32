import "../slides/slides.css";
import "./modelling.css";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Blueprint, Form } from "../data/model";
import { Words } from "../lesson/editing/fields";
import { AskBox } from "../slides/AskBox";
import { HistoryTools, Refusal, useHistoryKeys } from "../slides/history";
import { IconButton } from "../ui";
import { type Editable, live, within } from "./editable";
import { MOST } from "./fields";
import { LookPicker } from "./LookPicker";
import { MigrationDialog } from "./MigrationDialog";
import { useStrings } from "./strings";
import type { Modelling } from "./useModelling";

type Headed = Pick<Form | Blueprint, "title" | "description" | "look">;

interface DeskProps<Doc> {
  label: string;
  /** Invites a request about the whole document. */
  askLabel: string;
  editing: Modelling<Doc>;
  /** The title of the selected part. */
  subject?: string;
  tools?: ReactNode;
  notices?: ReactNode;
  children: ReactNode;
}

/** What surrounds a form's questions or an app's tables: tools, title, and the box to ask in. */
export function Desk<Doc extends Headed>(props: DeskProps<Doc>) {
  const { editing, subject } = props;
  const { queue, root, proposal, select } = editing;
  const t = useStrings();
  const element = useRef<HTMLElement>(null);
  useHistoryKeys(element, editing);
  useEffect(() => () => void queue.flush(), [queue]);
  const headed = root as unknown as Editable<Headed>;
  return (
    <section className="slides" aria-label={props.label} ref={element} onBlur={queue.flush}>
      <header className="slides-header">
        {props.tools}
        <LookPicker look={within(headed, "look")} />
        <span className="grow" />
        <HistoryTools editing={editing} />
      </header>
      <Refusal editing={editing} />
      <div className="modelling-sheet">
        {props.notices}
        <div className="card modelling-head">
          <Words
            label={t.title}
            className="modelling-quiet modelling-title"
            maxLength={MOST.label}
            onFocus={() => select(null)}
            {...live(headed, "title")}
          />
          <Words
            label={t.description}
            className="modelling-quiet"
            maxLength={MOST.label}
            onFocus={() => select(null)}
            {...live(headed, "description")}
          />
        </div>
        {props.children}
      </div>
      <footer className="modelling-ask">
        <AskBox
          label={subject === undefined ? props.askLabel : t.askPart(subject || t.untitled)}
          subject={root.value}
          onAsk={editing.ask}
        />
        {subject !== undefined && (
          <IconButton icon={X} label={t.deselect} onClick={() => select(null)} />
        )}
      </footer>
      {proposal && <MigrationDialog {...proposal} />}
    </section>
  );
}
