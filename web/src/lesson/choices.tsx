import "./choices.css";
import { api } from "../api/client";
import type { Persona } from "../api/types";
import { AgentAvatar } from "../cast/AgentAvatar";
import { defineStrings } from "../lib/i18n";
import { Button, Field, Input, Select, Textarea } from "../ui";

export const MOST_AGENTS = 12;

const useStrings = defineStrings({
  cast: ["Who teaches", "由谁来讲"],
  auto: ["A cast made for the subject", "根据主题生成角色"],
  preset: ["Agents of the room", "房间里的智能体"],
  size: ["Teacher and classmates", "老师和同学的人数"],
  agents: ["Agents", "智能体"],
  nickname: ["What to call the learner", "如何称呼学习者"],
  bio: ["About the learner", "学习者简介"],
  bioExample: [
    "Loves football, finds fractions hard. Examples and answers are fitted to this.",
    "喜欢足球，觉得分数很难。举例和回答会据此调整。",
  ],
});

export async function loadPreferences() {
  const [settings, profile] = await Promise.all([
    api.get("/api/lesson-settings"),
    api.get("/api/me/learner-profile"),
  ]);
  return { settings, profile };
}

export type Preferences = Awaited<ReturnType<typeof loadPreferences>>;

/** A value that a form shows, and what becomes of a change to it. */
export interface Bound<T> {
  value: T;
  onChange(value: T): void;
}

interface Casting {
  agentMode: "preset" | "auto";
  agentIds: string[];
  agentCount: number;
}

export function CastChoice({ agents, value, onChange }: Bound<Casting> & { agents: Persona[] }) {
  const t = useStrings();
  const { agentMode, agentCount } = value;
  const chosen = value.agentIds.filter((id) => agents.some((agent) => agent.id === id));
  const toggle = (id: string) => {
    const agentIds = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    onChange({ ...value, agentIds });
  };
  return (
    <>
      <div className="columns">
        <Field label={t.cast}>
          <Select
            value={agentMode}
            onChange={({ target }) =>
              onChange({ ...value, agentMode: target.value as Casting["agentMode"] })
            }
          >
            <option value="auto">{t.auto}</option>
            <option value="preset">{t.preset}</option>
          </Select>
        </Field>
        {agentMode === "auto" && (
          <Field label={t.size}>
            <Select
              value={agentCount}
              onChange={({ target }) => onChange({ ...value, agentCount: Number(target.value) })}
            >
              <Counts most={MOST_AGENTS} />
            </Select>
          </Field>
        )}
      </div>
      {agentMode === "preset" && (
        <fieldset className="lesson-agents" aria-label={t.agents}>
          {agents.map((agent) => (
            <Button
              key={agent.id}
              aria-pressed={chosen.includes(agent.id)}
              disabled={chosen.length >= MOST_AGENTS && !chosen.includes(agent.id)}
              onClick={() => toggle(agent.id)}
            >
              <AgentAvatar agent={agent} size={22} />
              <span className="truncate">{agent.name}</span>
            </Button>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** The options from 1 to `most`. */
export function Counts({ most }: { most: number }) {
  return Array.from({ length: most }, (_, index) => index + 1).map((count) => (
    <option key={count}>{count}</option>
  ));
}

export function ProfileFields({ value, onChange }: Bound<Preferences["profile"]>) {
  const t = useStrings();
  return (
    <>
      <Field label={t.nickname}>
        <Input
          maxLength={200}
          value={value.nickname}
          onChange={({ target }) => onChange({ ...value, nickname: target.value })}
        />
      </Field>
      <Field label={t.bio}>
        <Textarea
          rows={2}
          maxLength={2000}
          placeholder={t.bioExample}
          value={value.bio}
          onChange={({ target }) => onChange({ ...value, bio: target.value })}
        />
      </Field>
    </>
  );
}
