import { Cpu, KeyRound, Plug, Server } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { createEmptyRoom } from "../agents/emptyRoom";
import { api } from "../api/client";
import { useAction, useLoad } from "../lib/async";
import { refreshRooms } from "../rooms/list";
import { Doorway } from "../shell/Doorway";
import { navigate } from "../shell/router";
import { Badge, Button, ErrorNotice, Field, Loading, toast, useCommonStrings } from "../ui";
import { type Draft, firstDraft, newDraft, onWire, saveDraft } from "./draft";
import { EmbeddedProgress } from "./EmbeddedProgress";
import { bytes, weightsName } from "./format";
import { MirrorField, saveMirror } from "./MirrorField";
import { NameSelect, plainGroup } from "./NameSelect";
import { Option } from "./Option";
import { ProviderFields } from "./ProviderFields";
import { useStrings } from "./setupStrings";
import {
  chooseDefault,
  type Embedded,
  loadSettings,
  modelSkipped,
  type Settings,
  stopEmbedded,
  useModelStatus,
  type Vendor,
} from "./status";
import { testModel } from "./useConnectionTest";
import "./models.css";

const findOllama = () => api.get("/api/admin/models/ollama");

/** The first screen. Nothing is downloaded or paid for until the owner has chosen. */
export function Welcome({ onDone }: { onDone(): void }) {
  const { data: settings, error, reload } = useLoad(loadSettings);
  const embedded = useModelStatus()?.embedded;
  if (!error && !(settings && embedded)) return <Loading />;
  return (
    <Doorway>
      <ErrorNotice error={error} onRetry={reload} />
      {settings && embedded && <Steps settings={settings} embedded={embedded} onDone={onDone} />}
    </Doorway>
  );
}

interface StepsProps {
  settings: Settings;
  embedded: Embedded;
  onDone(): void;
}

function Steps(props: StepsProps) {
  const { settings, embedded, onDone } = props;
  const t = useStrings();
  const common = useCommonStrings();
  const [waiting, setWaiting] = useState(false);
  const [mirror, setMirror] = useState(settings.mirror ?? "");
  const { error, run } = useAction();
  const ready = waiting && embedded.state === "ready";
  useEffect(() => void (ready && onDone()), [ready, onDone]);

  const download = async () => {
    await saveMirror(mirror);
    await chooseDefault("local");
    setWaiting(true);
  };
  const back = () => stopEmbedded().then(() => setWaiting(false));
  const mirrorField = <MirrorField value={mirror} open={!!embedded.problem} onChange={setMirror} />;
  if (!waiting) return <Choice {...props} download={download} mirrorField={mirrorField} />;
  return (
    <div className="stack models-welcome">
      <header className="stack tight">
        <h1>{t.gettingReady}</h1>
        <p className="muted">{t.onlyOnce}</p>
      </header>
      <div className="card stack">
        <EmbeddedProgress embedded={embedded} />
        <ErrorNotice error={error ?? embedded.problem} />
        {embedded.problem && mirrorField}
      </div>
      <div className="row">
        <Button size="large" onClick={() => run(back)}>
          {common.back}
        </Button>
        <Button
          size="large"
          variant="primary"
          className="grow"
          onClick={() => (embedded.problem ? run(download) : onDone())}
        >
          {embedded.problem ? common.retry : t.goIn}
        </Button>
      </div>
    </div>
  );
}

interface ChoiceProps extends StepsProps {
  download(): Promise<void>;
  mirrorField: ReactNode;
}

function Choice({ settings, embedded, onDone, download, mirrorField }: ChoiceProps) {
  const t = useStrings();
  const { vendors, weights } = settings;
  const [source, setSource] = useState<"embedded" | "ollama" | "key" | "none">("embedded");
  const [draft, setDraft] = useState(() => firstDraft(vendors));
  const { data: ollama, reload: lookAgain } = useLoad(findOllama);
  const [picked, setPicked] = useState<string>();
  const ollamaModel = picked ?? ollama?.models[0] ?? "";
  const { busy, error, run } = useAction();

  const connect = async (chosen: Draft) => {
    const { title, seconds } = await testModel({ name: chosen.model, draft: onWire(chosen) });
    await chooseDefault(await saveDraft(chosen));
    toast.success(t.tested(title, seconds.toFixed(1)));
    onDone();
  };
  const skip = async () => {
    if ((await refreshRooms()).length === 0) await createEmptyRoom(t.firstRoom);
    modelSkipped.set(true);
    navigate("/agents", "replace");
    onDone();
  };
  const submit = () => {
    if (source === "none") return skip();
    if (source === "embedded") return download();
    if (source === "key") return connect(draft);
    const vendor = vendors.find(({ id }) => id === "ollama") as Vendor;
    return connect({ ...newDraft(vendor), ...ollama, model: ollamaModel });
  };
  const option = (id: typeof source) => ({ checked: source === id, onCheck: () => setSource(id) });
  const onDisk = embedded.state === "stored" || embedded.state === "ready";
  const [first, next] = weights;
  const labels: Partial<Record<typeof source, string>> = {
    embedded: onDisk ? t.start : t.downloadAndStart,
    none: t.addAgents,
  };

  return (
    <form
      className="stack models-welcome"
      onSubmit={(event) => {
        event.preventDefault();
        run(submit);
      }}
    >
      <header className="stack tight">
        <h1>{t.welcome}</h1>
        <p className="muted">{t.question}</p>
      </header>
      <fieldset className="stack tight" aria-label={t.model} disabled={busy}>
        <Option
          {...option("embedded")}
          icon={Cpu}
          title={t.embedded}
          text={t.embeddedPitch}
          badge={
            <Badge tone={onDisk ? "success" : "neutral"}>
              {onDisk ? t.stored : t.downloadSize(bytes(embedded.size ?? 0))}
            </Badge>
          }
        >
          <p className="muted small">
            {!onDisk && first && next
              ? t.fallback(weightsName(first.source), weightsName(next.source), bytes(next.size))
              : weightsName(embedded.weights)}
          </p>
          {!onDisk && mirrorField}
        </Option>
        <Option
          {...option("ollama")}
          icon={Server}
          title="Ollama"
          text={t.ollamaPitch}
          badge={
            <Badge tone={ollama?.running ? "success" : "neutral"}>
              {ollama ? (ollama.running ? t.ready : t.ollamaAbsent) : t.ollamaLooking}
            </Badge>
          }
        >
          {ollama?.models.length ? (
            <Field label={t.model}>
              <NameSelect
                groups={[plainGroup(ollama.models)]}
                value={ollamaModel}
                onChange={setPicked}
              />
            </Field>
          ) : (
            <div className="row">
              <p className="grow muted small">
                {ollama && (ollama.running ? t.ollamaEmpty : t.ollamaStart(ollama.baseUrl))}
              </p>
              <Button size="small" onClick={lookAgain}>
                {t.lookAgain}
              </Button>
            </div>
          )}
        </Option>
        <Option {...option("key")} icon={KeyRound} title={t.key} text={t.keyPitch}>
          <ProviderFields vendors={vendors} draft={draft} setDraft={setDraft} />
        </Option>
        <Option {...option("none")} icon={Plug} title={t.ownAgents} text={t.ownAgentsPitch}>
          <p className="muted small">{t.ownAgentsText}</p>
        </Option>
      </fieldset>
      <ErrorNotice error={error} />
      <Button
        type="submit"
        variant="primary"
        size="large"
        busy={busy}
        disabled={source === "ollama" && !ollamaModel}
      >
        {labels[source] ?? (busy ? t.testing : t.testAndStart)}
      </Button>
    </form>
  );
}
