import { type ChangeEvent, Fragment, type ReactNode } from "react";
import { ModelPicker } from "../models/ModelPicker";
import { Field, Input, Notice, useCommonStrings } from "../ui";
import type { Draft } from "./draft";
import { FolderField } from "./FolderField";
import { useStrings } from "./formStrings";
import { Grants } from "./Grants";
import { McpFields } from "./McpFields";
import { ModelField } from "./ModelField";
import { PermissionField } from "./PermissionField";
import type { Kind, Setup } from "./roster";
import { SecretsField, VERBATIM } from "./SecretsField";

type Name = Kind["fields"][number];

const ORDER: Name[] = [
  "command",
  "folder",
  "url",
  "agent",
  "headers",
  "permission",
  "model",
  "env",
];
const OF_A_WORKER: Name[] = ["permission", "model"];

interface SetupFieldsProps {
  kind?: Kind;
  saved?: Setup;
  draft: Draft;
  onChange(draft: Draft): void;
  /** Joins the rare fields. */
  folded?: ReactNode;
  children?: ReactNode;
}

/** What its type asks for, with the rare fields folded away. */
export function SetupFields({ kind, saved, draft, onChange, folded, children }: SetupFieldsProps) {
  const t = useStrings();
  const set = (change: Partial<Draft>) => onChange({ ...draft, ...change });
  const needed = (name: Name) => kind?.required.includes(name) ?? false;
  const bind = (name: "name" | "command" | "url" | "agent" | "timeout") => ({
    value: draft[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => set({ [name]: target.value }),
  });
  const builtIn = kind?.name === "model";
  const model = { value: draft.model, onChange: (model: string | null) => set({ model }) };

  const fields: Record<Name, ReactNode> = {
    command: (
      <Field label={t.command} hint={needed("command") ? t.commandHint : t.otherCommand}>
        <Input {...VERBATIM} required={needed("command")} {...bind("command")} />
      </Field>
    ),
    folder: (
      <FolderField
        required={needed("folder")}
        value={draft.folder}
        onChange={(folder) => set({ folder })}
      />
    ),
    url: (
      <Field label={t.address} hint={kind?.name === "a2a" && t.cardHint}>
        <Input
          {...VERBATIM}
          required={needed("url")}
          inputMode="url"
          placeholder="https://"
          {...bind("url")}
        />
      </Field>
    ),
    agent: (
      <Field label={t.whichAgent} hint={t.whichAgentHint}>
        <Input {...VERBATIM} required={needed("agent")} {...bind("agent")} />
      </Field>
    ),
    headers: (
      <SecretsField of="headers" rows={draft.headers} onChange={(headers) => set({ headers })} />
    ),
    permission: (
      <PermissionField value={draft.permission} onChange={(permission) => set({ permission })} />
    ),
    model: builtIn ? <ModelPicker {...model} /> : <ModelField saved={saved} {...model} />,
    env: <SecretsField of="env" rows={draft.env} onChange={(env) => set({ env })} />,
  };
  const asked = ORDER.filter(
    (name) =>
      (kind?.fields ?? OF_A_WORKER).includes(name) &&
      (!saved?.worker || OF_A_WORKER.includes(name)),
  );
  const usual: Partial<Record<Name, unknown>> = {
    command: !saved && kind?.programs.length && !kind.found,
    folder: true,
    agent: true,
    headers: kind?.remote,
    permission: true,
    model: saved || builtIn,
  };
  const show = (rare: boolean) =>
    asked
      .filter((name) => rare !== Boolean(needed(name) || usual[name]))
      .map((name) => <Fragment key={name}>{fields[name]}</Fragment>);
  const grants = (
    <Grants remote={Boolean(kind?.remote && !saved?.worker)} value={draft} onChange={set} />
  );

  return (
    <>
      {show(false)}
      {kind && !kind.remote && !kind.fields.includes("permission") && (
        <Notice tone="warning">{t.ownPolicy}</Notice>
      )}
      {builtIn && (
        <McpFields servers={draft.mcpServers} onChange={(mcpServers) => set({ mcpServers })} />
      )}
      <div className="columns">
        <Field label={useCommonStrings().name}>
          <Input required {...bind("name")} />
        </Field>
        {children}
      </div>
      {saved && grants}
      <details className="disclosure">
        <summary>{t.more}</summary>
        <div className="stack">
          {!saved && grants}
          {folded}
          {show(true)}
          <Field label={t.timeout} hint={t.timeoutHint}>
            <Input type="number" min={0} step="any" {...bind("timeout")} />
          </Field>
        </div>
      </details>
    </>
  );
}
