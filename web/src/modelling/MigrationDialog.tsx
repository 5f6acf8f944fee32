import {
  Archive,
  ArchiveRestore,
  KeyRound,
  type LucideIcon,
  Pencil,
  Plus,
  Shuffle,
} from "lucide-react";
import { Button, Dialog, ErrorNotice, FormDialog, Notice, useCommonStrings } from "../ui";
import { useStrings } from "./strings";
import type { Proposal } from "./useModelling";

const ICONS: Record<string, LucideIcon> = {
  add: Plus,
  archive: Archive,
  restore: ArchiveRestore,
  retype: Shuffle,
  access: KeyRound,
};

/** What a change would do to the tables, to agree to; or why it cannot be made. */
export function MigrationDialog({ steps, refusals, stake, answer }: Proposal) {
  const t = useStrings();
  const common = useCommonStrings();
  const decline = () => answer(false);
  if (refusals.length)
    return (
      <Dialog title={t.refused} onClose={decline}>
        {refusals.map((refusal) => (
          <ErrorNotice key={refusal.message} error={refusal} />
        ))}
        <div className="row">
          <p className="grow muted">{t.unchanged}</p>
          <Button onClick={decline}>{common.back}</Button>
        </div>
      </Dialog>
    );
  return (
    <FormDialog
      title={stake === "access" ? t.widen : t.migrate}
      submitLabel={t.makeChange}
      onSubmit={async () => answer(true)}
      onClose={decline}
    >
      <ul className="stack tight">
        {steps.map(({ kind, text }) => {
          const Icon = ICONS[kind] ?? Pencil;
          return (
            <li key={text} className="modelling-step">
              <Icon />
              {text}
            </li>
          );
        })}
      </ul>
      {stake === "access" ? (
        <Notice tone="warning">{t.widenNote}</Notice>
      ) : (
        <Notice tone="success">{t.kept}</Notice>
      )}
    </FormDialog>
  );
}
