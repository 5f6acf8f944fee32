import { Download } from "lucide-react";
import { useState } from "react";
import { useAction, useLoad } from "../lib/async";
import { Badge, Button, ErrorNotice, Field, Loading, useCommonStrings } from "../ui";
import { EmbeddedProgress } from "./EmbeddedProgress";
import { bytes, weightsName } from "./format";
import { MirrorField, saveMirror } from "./MirrorField";
import { modelGroups, NameSelect } from "./NameSelect";
import { Providers } from "./Providers";
import { useStrings } from "./setupStrings";
import {
  chooseDefault,
  type Embedded,
  isBusy,
  isLocal,
  loadSettings,
  type Settings,
  startEmbedded,
  stopEmbedded,
  useModelStatus,
} from "./status";
import { useConnectionTest } from "./useConnectionTest";
import "./models.css";

interface SectionProps {
  settings: Settings;
  embedded: Embedded;
  reload(): Promise<void>;
}

export function ModelSettings() {
  const { data: settings, error, reload } = useLoad(loadSettings);
  const embedded = useModelStatus()?.embedded;
  if (error) return <ErrorNotice error={error} onRetry={reload} />;
  if (!settings || !embedded) return <Loading />;
  const shared = { settings, embedded, reload };
  return (
    <div className="stack models-settings">
      <DefaultModel key={settings.default} {...shared} />
      <Providers settings={settings} reload={reload} />
      <EmbeddedModel {...shared} />
    </div>
  );
}

function DefaultModel({ settings, embedded, reload }: SectionProps) {
  const t = useStrings();
  const [name, setName] = useState(settings.default);
  const { busy, error, run } = useAction();
  const onDisk = embedded.state === "stored" || embedded.state === "ready";
  const test = useConnectionTest({ name }, !!name && (onDisk || !isLocal(name)));
  const choose = (chosen: string) => run(() => chooseDefault(chosen).then(reload));
  return (
    <form
      className="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        choose(name);
      }}
    >
      <Field label={t.defaultModel} hint={settings.pinned ? t.pinned : t.defaultHint}>
        <div className="row models-choice">
          <NameSelect
            groups={modelGroups(settings, t.embedded)}
            value={name}
            placeholder="provider:model"
            disabled={settings.pinned}
            onChange={setName}
          />
          {name !== settings.default && (
            <Button type="submit" variant="primary" busy={busy}>
              {t.use}
            </Button>
          )}
          {test.button}
        </div>
      </Field>
      <ErrorNotice error={error} />
      {test.outcome}
    </form>
  );
}

function EmbeddedModel({ settings, embedded, reload }: SectionProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const { error, run } = useAction();
  const [mirror, setMirror] = useState(settings.mirror ?? "");
  const { state, weights, size } = embedded;
  return (
    <section className="stack tight">
      <h3>{t.embedded}</h3>
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          run(() => saveMirror(mirror).then(reload));
        }}
      >
        <div className="row">
          <div className="grow">
            <div className="row">
              <strong className="truncate">{weightsName(weights)}</strong>
              {(state === "absent" || state === "stored" || state === "ready") && (
                <Badge tone={state === "ready" ? "success" : "neutral"}>{t[state]}</Badge>
              )}
            </div>
            <p className="muted small">{t.embeddedPitch}</p>
          </div>
          {state === "absent" && (
            <Button size="small" icon={Download} onClick={() => run(startEmbedded)}>
              {t.download} {size && bytes(size)}
            </Button>
          )}
          {(state === "downloading" || state === "ready") && (
            <Button size="small" onClick={() => run(stopEmbedded)}>
              {isBusy(embedded) ? t.pause : t.unload}
            </Button>
          )}
        </div>
        <EmbeddedProgress embedded={embedded} />
        <ErrorNotice
          error={error ?? embedded.problem}
          onRetry={error ? undefined : () => run(startEmbedded)}
        />
        <MirrorField value={mirror} open={!!settings.mirror} onChange={setMirror}>
          <Button type="submit" disabled={mirror === (settings.mirror ?? "")}>
            {common.save}
          </Button>
        </MirrorField>
      </form>
    </section>
  );
}
