import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { language } from "../lib/i18n";
import type { Provider, Vendor } from "./status";

/** A provider's form. `apiKey` holds only what was typed: a saved key never leaves the server. */
export interface Draft extends Omit<Provider, "id" | "hasKey"> {
  saved?: Provider;
  apiKey: string;
  model: string;
}

export const newDraft = ({ id, needsKey: _, ...vendor }: Vendor, name = vendor.name): Draft => ({
  ...vendor,
  vendor: id,
  // The server names a compatible provider after its address.
  name: id === "compatible" ? "" : name,
  apiKey: "",
  model: vendor.models[0] ?? "",
});

/** Starts from a provider that the reader can probably reach. */
export function firstDraft(vendors: Vendor[]): Draft {
  const likely = language.get() === "zh" ? "deepseek" : "anthropic";
  return newDraft(vendors.find(({ id }) => id === likely) as Vendor);
}

export const savedDraft = (saved: Provider): Draft => ({
  ...saved,
  saved,
  apiKey: "",
  model: saved.models[0] ?? "",
});

export const keepsKey = ({ saved, baseUrl }: Draft) => !!saved?.hasKey && saved.baseUrl === baseUrl;

export function onWire(draft: Draft): Schemas["Draft"] {
  const { vendor, name, apiFormat, baseUrl, tools, small } = draft;
  const models = [...new Set([draft.model.trim(), ...draft.models])].filter(Boolean);
  const apiKey = draft.apiKey || (keepsKey(draft) ? null : "");
  return {
    provider: {
      vendor,
      name: name.trim() || null,
      apiFormat,
      baseUrl,
      apiKey,
      models,
      tools,
      small,
    },
    providerId: draft.saved?.id ?? null,
  };
}

/** Saves the provider, and gives the full name of the chosen model. */
export async function saveDraft(draft: Draft): Promise<string> {
  const body = onWire(draft).provider;
  const { id } = draft.saved
    ? await api.patch("/api/admin/models/providers/{provider_id}", {
        path: { provider_id: draft.saved.id },
        body,
      })
    : await api.post("/api/admin/models/providers", { body });
  return `${id}:${draft.model.trim()}`;
}
