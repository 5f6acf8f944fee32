import { useCallback } from "react";
import { api } from "../api/client";
import { useLoad } from "../lib/async";
import type { Closable } from "../shell/dialogs";
import { Dialog, ErrorNotice, Loading } from "../ui";
import { useStrings } from "./strings";
import { Turns } from "./Turns";

export default function QuestionsDialog({
  artifactId,
  onClose,
}: Closable & { artifactId: string }) {
  const t = useStrings();
  const { data, error, reload } = useLoad(
    useCallback(
      () =>
        api.get("/api/artifacts/{artifact_id}/questions", { path: { artifact_id: artifactId } }),
      [artifactId],
    ),
  );
  return (
    <Dialog title={t.myQuestions} onClose={onClose}>
      <p className="muted">{data?.length === 0 ? t.noQuestions : t.questionsText}</p>
      <ErrorNotice error={error} onRetry={reload} />
      {!data && !error && <Loading />}
      {data && <Turns turns={data.map((said) => ({ ...said, own: said.role === "user" }))} />}
    </Dialog>
  );
}
