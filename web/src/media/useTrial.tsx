import { FlaskConical } from "lucide-react";
import { type MouseEvent, useState } from "react";
import type { Schemas } from "../api/types";
import { useAction } from "../lib/async";
import { useStrings as useModelStrings } from "../models/setupStrings";
import { Button, ErrorNotice, Notice } from "../ui";
import { type Draft, type Kind, tryOut } from "./settings";
import { useStrings } from "./strings";

type Result = Schemas["MediaTestResult"];

/** A button that makes one order, and its outcome, shown until the account or the model changes. */
export function useTrial(kind: Kind, draft: Draft) {
  const t = useStrings();
  const shared = useModelStrings();
  const { busy, error, run } = useAction();
  const [last, setLast] = useState<{ of: string; result?: Result }>();
  const { provider } = draft;
  const of = JSON.stringify([provider?.id, draft.apiKey, draft.baseUrl, draft.model]);
  function test({ currentTarget }: MouseEvent<HTMLButtonElement>) {
    if (!provider || !currentTarget.form?.reportValidity()) return;
    setLast({ of });
    run(async () => setLast({ of, result: await tryOut(provider, draft) }));
  }
  const button = (
    <Button icon={FlaskConical} busy={busy} onClick={test}>
      {shared.test}
    </Button>
  );
  const outcome = last?.of === of && (
    <>
      {busy && <Notice>{t[`${kind}Testing`]}</Notice>}
      {last.result && <Sample kind={kind} result={last.result} />}
      <ErrorNotice error={error} />
    </>
  );
  return { button, outcome };
}

function Sample({ kind, result: { seconds, results, preview } }: { kind: Kind; result: Result }) {
  const t = useStrings();
  const shown = { className: "media-sample", src: preview ?? undefined };
  return (
    <>
      <Notice tone="success" detail={results.map(({ name }) => name).join(" · ")}>
        {t.tested(seconds.toFixed(1))}
      </Notice>
      {kind === "image" && <img {...shown} alt={t.sample} />}
      {kind === "video" && <video {...shown} aria-label={t.sample} controls muted />}
    </>
  );
}
