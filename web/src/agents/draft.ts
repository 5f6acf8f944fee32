import type { Schemas } from "../api/types";
import { randomId } from "../lib/ids";
import type { Changes, Setup } from "./roster";

/** A variable or a header. A `null` value is one that the server keeps and does not show. */
export interface Secret {
  key: string;
  name: string;
  value: string | null;
  saved?: boolean;
}

export interface McpDraft {
  key: string;
  name: string;
  /** A command line or an address. */
  target: string;
  secrets: Secret[];
}

export type Draft = ReturnType<typeof toDraft>;

/** Quotes group words. A backslash stays, as Windows paths need. */
export const splitCommand = (line: string) =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );

export const joinCommand = (words: string[]) =>
  words
    .map((word) => (/^[^\s"']+$/.test(word) ? word : `"${word.replaceAll('"', `"'"'"`)}"`))
    .join(" ");

export const isAddress = (target: string) => /^\s*https?:\/\//i.test(target);

const toRows = (secrets: Record<string, string | null> = {}): Secret[] =>
  Object.entries(secrets).map(([name, value]) => ({ key: randomId(), name, value, saved: true }));

const fromRows = (rows: Secret[]) =>
  Object.fromEntries(rows.filter(({ name }) => name.trim()).map((row) => [row.name, row.value]));

export const toDraft = (setup: Partial<Setup>) => ({
  name: setup.name ?? "",
  folder: setup.folder ?? "",
  model: setup.model ?? null,
  permission: setup.permission ?? "ask",
  openTo: setup.openTo ?? "granted",
  granted: setup.granted ?? [],
  command: joinCommand(setup.command ?? []),
  env: toRows(setup.env),
  url: setup.url ?? "",
  headers: toRows(setup.headers),
  agent: setup.agent ?? "",
  timeout: String(setup.timeout ?? ""),
  mcpServers: (setup.mcpServers ?? []).map(
    ({ name, url, command, env, headers }): McpDraft => ({
      key: randomId(),
      name,
      target: url || joinCommand(command),
      secrets: toRows(url ? headers : env),
    }),
  ),
});

const toServer = ({ name, target, secrets }: McpDraft): Schemas["McpEntry-Input"] =>
  isAddress(target)
    ? { name, url: target, headers: fromRows(secrets) }
    : { name, command: splitCommand(target), env: fromRows(secrets) };

export const onWire = (draft: Draft): Changes => ({
  ...draft,
  command: splitCommand(draft.command),
  env: fromRows(draft.env),
  headers: fromRows(draft.headers),
  timeout: draft.timeout ? Number(draft.timeout) : null,
  mcpServers: draft.mcpServers.map(toServer),
});

/** Only what was edited, so that the rest is neither checked again nor overwritten. */
export function edits(before: Draft, after: Draft): Changes {
  const edited = ([key]: [string, unknown]) => Reflect.get(before, key) !== Reflect.get(after, key);
  return Object.fromEntries(Object.entries(onWire(after)).filter(edited));
}
