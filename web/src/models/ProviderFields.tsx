import { ListRestart } from "lucide-react";
import type { Dispatch, SetStateAction } from "react";
import { api } from "../api/client";
import { useAction } from "../lib/async";
import { ErrorNotice, Field, IconButton, Input, Select, Switch, useCommonStrings } from "../ui";
import { AddressField } from "./AddressField";
import { type Draft, keepsKey, newDraft, onWire } from "./draft";
import { NameSelect, plainGroup } from "./NameSelect";
import { useStrings } from "./setupStrings";
import type { Vendor } from "./status";

const FORMATS = {
  openai: "OpenAI Chat Completions",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic Messages",
};

interface ProviderFieldsProps {
  vendors: Vendor[];
  draft: Draft;
  setDraft: Dispatch<SetStateAction<Draft>>;
}

export function ProviderFields({ vendors, draft, setDraft }: ProviderFieldsProps) {
  const t = useStrings();
  const common = useCommonStrings();
  const listing = useAction();
  const change = (changes: Partial<Draft>) => setDraft((now) => ({ ...now, ...changes }));
  const nameOf = ({ id, name }: Vendor) =>
    id === "compatible" || id === "qwen" || id === "doubao" ? t[id] : name;
  const needsKey = vendors.some((vendor) => vendor.id === draft.vendor && vendor.needsKey);
  const keyNote = draft.saved?.hasKey ? t.keyAgain : needsKey ? "" : t.optional;

  const pickVendor = (id: string) => {
    const vendor = vendors.find((each) => each.id === id);
    if (vendor) listing.run(async () => setDraft(newDraft(vendor, nameOf(vendor))));
  };
  const list = async () => {
    const { models } = await api.post("/api/admin/models/discover", { body: onWire(draft) });
    setDraft((now) =>
      now.vendor === draft.vendor ? { ...now, models, model: now.model || (models[0] ?? "") } : now,
    );
  };
  const address = (
    <AddressField value={draft.baseUrl} onChange={(baseUrl) => change({ baseUrl })} />
  );

  return (
    <>
      {!draft.saved && (
        <Field label={t.provider}>
          <Select value={draft.vendor} onChange={(event) => pickVendor(event.target.value)}>
            {vendors.map((vendor) => (
              <option key={vendor.id} value={vendor.id}>
                {nameOf(vendor)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {!needsKey && address}
      {draft.vendor === "compatible" && (
        <Field label={t.format}>
          <Select
            value={draft.apiFormat}
            onChange={(event) => change({ apiFormat: event.target.value as Draft["apiFormat"] })}
          >
            {Object.entries(FORMATS).map(([format, label]) => (
              <option key={format} value={format}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <Field label={t.apiKey}>
        <Input
          type="password"
          autoComplete="new-password"
          required={needsKey && !keepsKey(draft)}
          placeholder={keepsKey(draft) ? t.keySaved : keyNote}
          value={draft.apiKey}
          onChange={(event) => change({ apiKey: event.target.value })}
        />
      </Field>
      <Field label={t.model}>
        <div className="row models-choice">
          <NameSelect
            key={draft.vendor}
            groups={[plainGroup(draft.models)]}
            value={draft.model}
            placeholder={t.modelName}
            onChange={(model) => change({ model })}
          />
          <IconButton
            icon={ListRestart}
            variant="secondary"
            label={t.findModels}
            busy={listing.busy}
            onClick={() => listing.run(list)}
          />
        </div>
      </Field>
      <ErrorNotice error={listing.error} />
      <details className="models-more">
        <summary>{t.moreOptions}</summary>
        <div className="stack">
          <Field label={common.name}>
            <Input value={draft.name} onChange={(event) => change({ name: event.target.value })} />
          </Field>
          {needsKey && address}
          <Switch
            label={t.tools}
            hint={t.toolsHint}
            checked={draft.tools}
            onChange={(tools) => change({ tools })}
          />
          <Switch
            label={t.small}
            hint={t.smallHint}
            checked={draft.small}
            onChange={(small) => change({ small })}
          />
        </div>
      </details>
    </>
  );
}
