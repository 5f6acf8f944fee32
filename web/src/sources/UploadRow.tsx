import { X } from "lucide-react";
import { ErrorNotice, IconButton, Progress, Spinner, useCommonStrings } from "../ui";
import { useStrings } from "./strings";
import type { Upload } from "./useUploads";

export function UploadRow({ upload, onDismiss }: { upload: Upload; onDismiss(): void }) {
  const t = useStrings();
  const common = useCommonStrings();
  const { file, sent, error } = upload;
  const dismiss = (
    <IconButton
      size="small"
      icon={X}
      label={error ? common.remove : common.cancel}
      onClick={onDismiss}
    />
  );
  if (error) return <ErrorNotice error={error} action={dismiss} />;
  const doing = sent < 1 ? t.sending : t.reading;
  return (
    <div className="card sources-card stack tight">
      <div className="row">
        <span className="sources-kind">
          <Spinner />
        </span>
        <div className="grow">
          <p className="truncate sources-name">{file.name}</p>
          <p className="muted small">{doing}</p>
        </div>
        {dismiss}
      </div>
      <Progress label={doing} value={sent < 1 ? sent : undefined} />
    </div>
  );
}
