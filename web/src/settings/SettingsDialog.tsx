import { lazy, useState } from "react";
import { defineStrings, type Language, language } from "../lib/i18n";
import { useStore } from "../lib/store";
import { me } from "../people/me";
import { Devices, NameForm } from "../people/Profile";
import { type Theme, theme } from "../shell/appearance";
import { Boundary } from "../shell/Boundary";
import type { Closable } from "../shell/dialogs";
import { Dialog, Field, Select, Tabs } from "../ui";

const ModelSettings = lazy(async () => ({
  default: (await import("../models/ModelSettings")).ModelSettings,
}));

const useStrings = defineStrings({
  settings: ["Settings", "设置"],
  general: ["General", "通用"],
  models: ["Models", "模型"],
  language: ["Language", "语言"],
  theme: ["Theme", "主题"],
  system: ["Follow the system", "跟随系统"],
  light: ["Light", "浅色"],
  dark: ["Dark", "深色"],
});

export default function SettingsDialog({
  startAt,
  onClose,
}: Closable & { startAt: "general" | "models" }) {
  const t = useStrings();
  const owner = useStore(me)?.role === "owner";
  const [tab, setTab] = useState(owner ? startAt : "general");
  return (
    <Dialog title={t.settings} size={owner ? "wide" : "medium"} onClose={onClose}>
      {owner && (
        <Tabs
          label={t.settings}
          value={tab}
          onChange={setTab}
          tabs={[
            { id: "general", label: t.general },
            { id: "models", label: t.models },
          ]}
        />
      )}
      {tab === "general" ? (
        <General />
      ) : (
        <Boundary>
          <ModelSettings />
        </Boundary>
      )}
    </Dialog>
  );
}

function General() {
  const t = useStrings();
  return (
    <>
      <NameForm />
      <div className="columns">
        <Field label={t.language}>
          <Select
            value={useStore(language)}
            onChange={(event) => language.set(event.target.value as Language)}
          >
            <option value="en">English</option>
            <option value="zh">简体中文</option>
          </Select>
        </Field>
        <Field label={t.theme}>
          <Select
            value={useStore(theme)}
            onChange={(event) => theme.set(event.target.value as Theme)}
          >
            {(["system", "light", "dark"] as const).map((choice) => (
              <option key={choice} value={choice}>
                {t[choice]}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Devices />
    </>
  );
}
