import { type ComponentType, lazy } from "react";
import type { Artifact, Diagnostic } from "../api/types";

/** How a Studio Protocol call ended. It never throws, and a failed call has changed nothing. */
export type StudioOutcome =
  | { status: "ok"; version: number; result: unknown; diagnostics: Diagnostic[] }
  /** Someone else changed the artifact first; `version` is theirs. */
  | { status: "stale"; version: number }
  /** Refused or not delivered. There is at least one diagnostic, fit for `toast.error`. */
  | { status: "failed"; diagnostics: Diagnostic[] };

/** What the stage gives a vertical's built-in editor. The functions keep their identity. */
export interface EditorProps<Doc = unknown> {
  artifact: Artifact;
  /** The newest document that has arrived, replaced after every change by anyone. */
  document: Doc;
  /** The version of `document`, to pass as `baseVersion`. */
  version: number;
  canEdit: boolean;
  /** By the time a change resolves as `ok` or `stale`, `document` and `version` have caught up. */
  studio(method: string, params?: object, baseVersion?: number): Promise<StudioOutcome>;
  /** Resolves to `asset:<name>`, or throws `ApiError`. */
  uploadPicture(picture: Blob): Promise<string>;
  /** The address of an `asset:<name>`. Any other source comes back as it is. */
  assetUrl(source: string): string;
  /** The part that messages, and so `/edit`, are about. */
  selectedPart: string | null;
  onSelectPart(partId: string | null): void;
  /** Posts to the room, about `partId` (null: the whole artifact) or else the selected part. */
  sendMessage(text: string, partId?: string | null): Promise<void>;
}

type Editor = ComponentType<EditorProps>;

const modules = import.meta.glob<{ default: Editor }>("../*/Editor.tsx");

/** By vertical: the default export of `src/<vertical>/Editor.tsx`, loaded when first shown. */
export const editors = new Map<string | undefined, Editor>(
  Object.entries(modules).map(([path, load]) => [path.split("/")[1], lazy(load)]),
);
