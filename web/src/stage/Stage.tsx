import {
  ArrowLeft,
  Ellipsis,
  History,
  Palette,
  PanelRightClose,
  Plus,
  Presentation,
  Trash2,
} from "lucide-react";
import { useMemo, useState } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { useRights, useRoom, useSession } from "../chat/session";
import { useStore } from "../lib/store";
import { useDialog } from "../shell/dialogs";
import { phone } from "../shell/layout";
import {
  Button,
  EmptyState,
  FormDialog,
  IconButton,
  Menu,
  Notice,
  Spinner,
  Tabs,
  useCommonStrings,
} from "../ui";
import { ArtifactView } from "./ArtifactView";
import { ExportMenu } from "./ExportMenu";
import { useKind } from "./kinds";
import { useStrings } from "./strings";
import { StudioClient } from "./studio";
import { useNewArtifact } from "./useNewArtifact";

export default function Stage() {
  const t = useStrings();
  const session = useSession();
  const { build } = useRights();
  const single = useStore(phone);
  const artifacts = useRoom((state) => state.artifacts);
  const shownId = useStore(session.selection)?.artifactId;
  const artifact = artifacts.find(({ id }) => id === shownId);
  const client = useMemo(() => new StudioClient(shownId ?? ""), [shownId]);
  const [ways, dialog] = useNewArtifact();
  const hide = () => session.stageOpen.set(false);
  const tabs = artifacts.map(({ id, title, status }) => ({
    id,
    label: title || t.untitled,
    icon: status === "building" && <Spinner />,
  }));
  return (
    <section className="stage" aria-label={t.stage}>
      <header className="pane-header row">
        {single && <IconButton icon={ArrowLeft} label={t.toChat} onClick={hide} />}
        {artifact && (
          <Tabs label={t.stage} tabs={tabs} value={artifact.id} onChange={session.select} />
        )}
        {artifact && build && (
          <Menu
            trigger={(props) => <IconButton icon={Plus} label={t.new} {...props} />}
            items={ways}
          />
        )}
        <span className="grow" />
        {artifact && <ExportMenu key={artifact.id} artifact={artifact} client={client} />}
        {artifact && build && <ArtifactMenu artifact={artifact} client={client} />}
        {!single && <IconButton icon={PanelRightClose} label={t.hide} onClick={hide} />}
      </header>
      {artifact ? (
        <ArtifactView key={artifact.id} artifact={artifact} client={client} />
      ) : (
        <EmptyState icon={Presentation} title={t.empty} text={build ? t.emptyHint : t.emptyText}>
          {build &&
            ways.map(({ label, icon, onSelect }, index) => (
              <Button
                key={label}
                variant={index ? "secondary" : "primary"}
                icon={icon}
                onClick={onSelect}
              >
                {label}
              </Button>
            ))}
        </EmptyState>
      )}
      {dialog}
    </section>
  );
}

function ArtifactMenu({ artifact, client }: { artifact: Artifact; client: StudioClient }) {
  const t = useStrings();
  const common = useCommonStrings();
  const [dialog, openDialog] = useDialog();
  // Held, so that an artifact arriving meanwhile cannot take its place in the question.
  const [doomed, setDoomed] = useState<Artifact>();
  const collects = useKind(doomed?.vertical)?.collects;
  return (
    <>
      <Menu
        trigger={(props) => <IconButton icon={Ellipsis} label={t.menu} {...props} />}
        items={[
          {
            label: t.versions,
            icon: History,
            onSelect: () => openDialog(import("./VersionsDialog"), { artifact }),
          },
          {
            label: t.presets,
            icon: Palette,
            onSelect: () => openDialog(import("../presets/PresetsDialog"), { artifact, client }),
          },
          { label: common.delete, icon: Trash2, danger: true, onSelect: () => setDoomed(artifact) },
        ]}
      />
      {dialog}
      {doomed && (
        <FormDialog
          danger
          title={t.deleteTitle(doomed.title)}
          submitLabel={common.delete}
          onClose={() => setDoomed(undefined)}
          onSubmit={() =>
            api.delete("/api/artifacts/{artifact_id}", { path: { artifact_id: doomed.id } })
          }
        >
          <p className="muted">{t.deleteText}</p>
          {collects && <Notice tone="warning">{t.deleteRows}</Notice>}
        </FormDialog>
      )}
    </>
  );
}
