import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useRoom } from "../chat/session";
import { CastChoice, loadPreferences, ProfileFields } from "../lesson/choices";
import { useLoad } from "../lib/async";
import { ErrorNotice, Switch } from "../ui";
import { useOrderStrings } from "./orderStrings";

/** Only what was changed here. The server takes the rest from the saved preferences. */
export type Choices = Pick<
  Schemas["NewArtifact"],
  "agentMode" | "agentIds" | "agentCount" | "profile" | "webSearch" | "pictures" | "video"
>;

const SERVICES = [
  ["webSearch", "search"],
  ["pictures", "image"],
  ["video", "video"],
] as const;

const load = () => Promise.all([loadPreferences(), api.get("/api/media")]);

export function LessonOptions(props: { value: Choices; onChange(choices: Choices): void }) {
  const { value, onChange } = props;
  const t = useOrderStrings();
  const agents = useRoom((state) => state.room.cast);
  const { data, error, reload } = useLoad(load);
  const [saved, media] = data ?? [];
  return (
    <details className="disclosure">
      <summary>{t.more}</summary>
      <div className="stack">
        <ErrorNotice error={error} onRetry={reload} />
        {SERVICES.map(([option, kind]) => {
          const service = media?.[kind];
          return (
            service && (
              <Switch
                key={option}
                label={t[option]}
                hint={service.provider}
                checked={value[option] ?? service.byDefault}
                onChange={(on) => onChange({ ...value, [option]: on })}
              />
            )
          );
        })}
        {saved && (
          <>
            <CastChoice
              agents={agents}
              value={{
                agentMode: value.agentMode ?? saved.settings.agentMode,
                agentIds: value.agentIds ?? saved.settings.selectedAgentIds,
                agentCount: value.agentCount ?? saved.settings.autoAgentCount,
              }}
              onChange={(cast) => onChange({ ...value, ...cast })}
            />
            <ProfileFields
              value={{ ...saved.profile, ...value.profile }}
              onChange={(profile) => onChange({ ...value, profile })}
            />
          </>
        )}
      </div>
    </details>
  );
}
