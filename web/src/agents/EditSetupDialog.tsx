import { useState } from "react";
import type { Closable } from "../shell/dialogs";
import { FormDialog, useCommonStrings } from "../ui";
import { edits, toDraft } from "./draft";
import { changeSetup, type Kind, type Setup } from "./roster";
import { SetupFields } from "./SetupFields";
import { useStrings } from "./strings";

export function EditSetupDialog({
  setup,
  kind,
  onClose,
}: Closable & { setup: Setup; kind?: Kind }) {
  const t = useStrings();
  const [before] = useState(() => toDraft(setup));
  const [draft, setDraft] = useState(before);
  return (
    <FormDialog
      title={t.setUp(setup.name)}
      submitLabel={useCommonStrings().save}
      onSubmit={() => changeSetup(setup, edits(before, draft))}
      onClose={onClose}
    >
      <SetupFields kind={kind} saved={setup} draft={draft} onChange={setDraft} />
    </FormDialog>
  );
}
