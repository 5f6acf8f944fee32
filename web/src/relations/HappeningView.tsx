import { Blocks, Handshake, Pencil, Sparkles, Swords, ThumbsUp } from "lucide-react";
import type { RelationshipChange } from "../api/types";
import { moment } from "../lib/format";
import { navigate } from "../shell/router";
import { type Happening, involved, moves } from "./happenings";
import { useStrings } from "./strings";
import { decimal, signed, useTerm } from "./terms";
import { useCast } from "./useCast";
import { useToChat } from "./useToChat";
import "./happenings.css";

const MOST_NAMES = 5;

const ICONS = {
  "chat.agreement": ThumbsUp,
  "chat.disagreement": Swords,
  "chat.collaboration": Blocks,
  "chat.consensus": Handshake,
  "manual.correction": Pencil,
};

interface HappeningProps {
  happening: Happening;
  /** With its time, and with values before and after in place of their difference. */
  detailed?: boolean;
}

/** An item of a list: who did what, in which words, and to what effect. */
export function HappeningView({ happening, detailed }: HappeningProps) {
  const [change] = happening;
  const Icon = ICONS[change.type];
  return (
    <li className="relations-happening" data-cause={change.type}>
      <Icon />
      <div className="grow">
        <p>
          <Deed happening={happening} />
        </p>
        {detailed && <time className="muted small">{moment(change.timestamp)}</time>}
        {change.sentence && <Sentence change={change} />}
        <Shifts happening={happening} detailed={detailed} />
        {happening.map((each) => (
          <Retyping key={`${each.from} ${each.to}`} change={each} named={happening.length > 1} />
        ))}
      </div>
    </li>
  );
}

/** One who has left the cast keeps the name that it had. */
function useNames(changes: RelationshipChange[]) {
  const { agents } = useCast();
  return (id: string) =>
    agents.get(id)?.name ??
    changes.find(({ from }) => from === id)?.fromName ??
    changes.find(({ to }) => to === id)?.toName ??
    id;
}

function Deed({ happening }: HappeningProps) {
  const t = useStrings();
  const nameOf = useNames(happening);
  const [{ type, from, to, editor, removed }] = happening;
  if (type === "chat.consensus") {
    const names = involved(happening).map(nameOf);
    const rest = names.length - MOST_NAMES;
    const told = rest > 1 ? [...names.slice(0, MOST_NAMES), t.others(rest)] : names;
    return (
      <>
        <b>{t.listed(told)}</b> {t[type]}
      </>
    );
  }
  if (type === "manual.correction")
    return (removed ? t.removedBy : t.editedBy)(editor, nameOf(from), nameOf(to));
  return (
    <>
      <b>{nameOf(from)}</b> {t[type]} <b>{nameOf(to)}</b>
    </>
  );
}

function Sentence({ change: { sentence, messageId } }: { change: RelationshipChange }) {
  const t = useStrings();
  const toChat = useToChat();
  const jump = () => {
    toChat();
    navigate(`?message=${messageId}`, "replace");
  };
  return (
    <button type="button" className="relations-sentence" title={t.toReply} onClick={jump}>
      “{sentence}”
    </button>
  );
}

function Shifts({ happening, detailed }: HappeningProps) {
  const term = useTerm();
  const [{ type, dimensionChanges }] = happening;
  const exact = type === "manual.correction" || (detailed && type !== "chat.consensus");
  const shifts = exact
    ? Object.entries(dimensionChanges).map(
        ([name, { before, after }]) => [name, `${decimal(before)} → ${decimal(after)}`] as const,
      )
    : moves(happening).map(([name, by]) => [name, signed(by)] as const);
  return (
    <p className="relations-shifts muted small">
      {shifts.map(([name, shift]) => (
        <span key={name}>
          {term(name)} {shift}{" "}
        </span>
      ))}
    </p>
  );
}

function Retyping({ change, named }: { change: RelationshipChange; named: boolean }) {
  const t = useStrings();
  const term = useTerm();
  const nameOf = useNames([change]);
  const { from, to, retyping } = change;
  if (!retyping) return null;
  return (
    <p className="relations-retyping row">
      <Sparkles />
      <span>
        {named && `${nameOf(from)} ${t.towards} ${nameOf(to)}: `}
        {term(retyping.before) || t.noType} → <b>{term(retyping.after) || t.noType}</b>
      </span>
    </p>
  );
}
