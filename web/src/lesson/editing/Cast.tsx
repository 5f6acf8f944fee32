import { UserPlus, UsersRound } from "lucide-react";
import { useState } from "react";
import { AgentAvatar } from "../../cast/AgentAvatar";
import { useRoom } from "../../chat/session";
import { randomId } from "../../lib/ids";
import { Opener } from "../../slides/pickers";
import { Dialog, Menu, Select } from "../../ui";
import { type Bound, MOST_AGENTS } from "../choices";
import type { Lesson } from "../model";
import { AddButton, DraftLine, fieldsOf, List, Words } from "./fields";
import { useFormStrings } from "./formStrings";
import type { LessonEditing } from "./useLesson";

type Agent = Lesson["cast"][number];

const ROLES = ["teacher", "assistant", "student"] as const;

const newcomer = (name: string): Agent => ({
  id: randomId(),
  name,
  type: "model",
  title: "",
  department: "",
  persona: "",
  duties: [],
  constraints: [],
  traits: {},
  aliases: [],
  avatar: "",
  color: "",
  model: null,
  role: "student",
  priority: 5,
  allowedActions: null,
  voice: "",
  isGenerated: false,
  setup: null,
  onlyWhenAddressed: false,
});

/** Whoever is first teaches, and nobody else does. */
const withOneTeacher = (cast: Agent[]) =>
  cast.map((agent, index): Agent => {
    const role = agent.role === "teacher" ? "assistant" : (agent.role ?? "student");
    return { ...agent, role: index === 0 ? "teacher" : role };
  });

export function CastButton({ editing }: { editing: LessonEditing }) {
  const t = useFormStrings();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Opener
        icon={UsersRound}
        label={t.cast}
        aria-label={t.castTitle}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={t.castTitle} onClose={() => setOpen(false)}>
          <Cast
            value={editing.document.cast}
            onChange={(cast) => editing.setCast(withOneTeacher(cast))}
          />
        </Dialog>
      )}
    </>
  );
}

function Cast({ value: cast, onChange }: Bound<Agent[]>) {
  const t = useFormStrings();
  const others = useRoom((state) => state.room.cast).filter(
    ({ id }) => !cast.some((agent) => agent.id === id),
  );
  const join = (agent: Agent) => onChange([...cast, agent]);
  return (
    <div className="stack tight">
      <p className="muted">{t.castText}</p>
      <List value={cast} onChange={onChange} cards label={t.cast} least={1}>
        {(agent, index, tools) => {
          const field = fieldsOf(agent);
          return (
            <>
              <div className="lesson-heading">
                <AgentAvatar agent={agent.value} />
                <DraftLine
                  required
                  pattern=".*\S.*"
                  maxLength={200}
                  label={t.name}
                  className="lesson-title"
                  {...field("name")}
                />
                {tools}
              </div>
              <div className="row">
                <Select
                  className="lesson-kind"
                  aria-label={t.role}
                  disabled={index === 0}
                  value={agent.value.role ?? "student"}
                  onChange={({ target }) => field("role").onChange(target.value as Agent["role"])}
                >
                  {ROLES.slice(index === 0 ? 0 : 1).map((role) => (
                    <option key={role} value={role}>
                      {t[role]}
                    </option>
                  ))}
                </Select>
                <DraftLine
                  label={t.emoji}
                  className="lesson-short"
                  maxLength={16}
                  {...field("avatar")}
                />
              </div>
              <Words label={t.persona} {...field("persona")} />
            </>
          );
        }}
      </List>
      <Menu
        trigger={(props) => (
          <AddButton disabled={cast.length >= MOST_AGENTS} {...props}>
            {t.addAgent}
          </AddButton>
        )}
        items={[
          { label: t.newcomer, icon: UserPlus, onSelect: () => join(newcomer(t.newcomer)) },
          ...others.map((agent, index) => ({
            label: agent.name,
            description: agent.title,
            divided: index === 0,
            onSelect: () => join(agent),
          })),
        ]}
      />
    </div>
  );
}
