import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useAction } from "../lib/async";
import { language } from "../lib/i18n";
import { Button, ErrorNotice, Notice } from "../ui";
import { useStrings } from "./setupStrings";

type Subject = Pick<Schemas["ModelTest"], "name" | "draft">;

export const testModel = (subject: Subject) =>
  api.post("/api/admin/models/test", { body: { ...subject, language: language.get() } });

/** A button that builds one slide, and its outcome, shown until the subject changes. */
export function useConnectionTest(subject: Subject, possible: boolean) {
  const t = useStrings();
  const { busy, error, run } = useAction();
  const [last, setLast] = useState<{ of: string; result?: Schemas["ModelTestResult"] }>();
  const of = JSON.stringify(subject);
  const test = async () => {
    setLast({ of });
    setLast({ of, result: await testModel(subject) });
  };
  const button = (
    <Button icon={FlaskConical} busy={busy} disabled={!possible} onClick={() => run(test)}>
      {t.test}
    </Button>
  );
  const outcome = last?.of === of && (
    <>
      {busy && <Notice>{t.testing}</Notice>}
      {last.result && (
        <Notice tone="success">
          {t.tested(last.result.title, last.result.seconds.toFixed(1))}
        </Notice>
      )}
      <ErrorNotice error={error} />
    </>
  );
  return { button, outcome };
}
