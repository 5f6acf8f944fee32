import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { Badge, Button, FormDialog, IconButton, Switch, useCommonStrings } from "../ui";
import { type Draft, firstDraft, onWire, saveDraft, savedDraft } from "./draft";
import { ProviderFields } from "./ProviderFields";
import { useStrings } from "./setupStrings";
import { chooseDefault, isLocal, type Provider, type Settings } from "./status";
import { useConnectionTest } from "./useConnectionTest";

interface ProvidersProps {
  settings: Settings;
  reload(): Promise<void>;
}

export function Providers({ settings, reload }: ProvidersProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const [editing, setEditing] = useState<Draft>();
  const [deleting, setDeleting] = useState<Provider>();
  const remove = (provider_id: string) =>
    api.delete("/api/admin/models/providers/{provider_id}", { path: { provider_id } }).then(reload);
  return (
    <section className="stack tight">
      <div className="row">
        <h3 className="grow">{t.providers}</h3>
        <Button size="small" icon={Plus} onClick={() => setEditing(firstDraft(settings.vendors))}>
          {t.addProvider}
        </Button>
      </div>
      {!settings.providers.length && <p className="card muted">{t.noProviders}</p>}
      {settings.providers.map((provider) => (
        <div key={provider.id} className="card row models-provider">
          <div className="grow">
            <div className="row">
              <strong className="truncate">{provider.name}</strong>
              {settings.default.startsWith(`${provider.id}:`) && (
                <Badge tone="success">{t.isDefault}</Badge>
              )}
            </div>
            <p className="muted small truncate">
              {provider.id} · {provider.baseUrl}
            </p>
          </div>
          <IconButton
            icon={Pencil}
            label={common.edit}
            onClick={() => setEditing(savedDraft(provider))}
          />
          <IconButton icon={Trash2} label={common.delete} onClick={() => setDeleting(provider)} />
        </div>
      ))}
      {editing && (
        <ProviderDialog
          settings={settings}
          reload={reload}
          initial={editing}
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <FormDialog
          danger
          title={t.deleteProvider(deleting.name)}
          submitLabel={common.delete}
          onSubmit={() => remove(deleting.id)}
          onClose={() => setDeleting(undefined)}
        >
          <p>{t.deleteWarning}</p>
        </FormDialog>
      )}
    </section>
  );
}

function ProviderDialog(props: ProvidersProps & { initial: Draft; onClose(): void }) {
  const { settings, initial } = props;
  const t = useStrings();
  const common = useCommonStrings();
  const [draft, setDraft] = useState(initial);
  const [asDefault, setAsDefault] = useState(
    initial.saved
      ? settings.default === `${initial.saved.id}:${initial.model}`
      : isLocal(settings.default),
  );
  const test = useConnectionTest({ name: draft.model, draft: onWire(draft) }, !!draft.model);
  const save = async () => {
    const name = await saveDraft(draft);
    if (asDefault && !settings.pinned) await chooseDefault(name);
    await props.reload();
  };
  return (
    <FormDialog
      title={initial.saved?.name ?? t.addProvider}
      submitLabel={common.save}
      onSubmit={save}
      onClose={props.onClose}
    >
      <ProviderFields vendors={settings.vendors} draft={draft} setDraft={setDraft} />
      {!settings.pinned && (
        <Switch label={t.makeDefault} checked={asDefault} onChange={setAsDefault} />
      )}
      <div>{test.button}</div>
      {test.outcome}
    </FormDialog>
  );
}
