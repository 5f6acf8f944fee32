import { BookOpen } from "lucide-react";
import { useDialog } from "../../shell/dialogs";
import { Field, IconButton } from "../../ui";
import type { Bound } from "../choices";
import type { Citation } from "../model";
import { DraftLine, DraftNumber, fieldsOf, List, Words } from "./fields";
import { useFormStrings } from "./formStrings";

const blank = (): Citation => ({ name: "", sourceId: null, page: null, url: null, quote: "" });

export function Citations(citations: Bound<Citation[]>) {
  const t = useFormStrings();
  const [dialog, openDialog] = useDialog();
  return (
    <div className="stack tight">
      <List {...citations} cards label={t.citations} add={[t.addCitation, blank]}>
        {(item, _, tools) => {
          const { value: citation } = item;
          const field = fieldsOf(item);
          const open = () => openDialog(import("../../sources/PageDialog"), { citation });
          return (
            <>
              <div className="lesson-heading">
                <Words label={t.sourceName} className="lesson-title" {...field("name")} />
                {tools}
              </div>
              {citation.sourceId ? (
                <div className="row">
                  <Field label={t.page} className="lesson-points">
                    <DraftNumber
                      min={1}
                      step={1}
                      value={citation.page ?? 1}
                      onChange={field("page").onChange}
                    />
                  </Field>
                  <IconButton icon={BookOpen} label={t.openPage} onClick={open} />
                </div>
              ) : (
                <DraftLine
                  label={t.address}
                  value={citation.url ?? ""}
                  onChange={(url) =>
                    field("url").onChange(url ? url.replace(/^(?!https?:\/\/)/, "https://") : null)
                  }
                />
              )}
              <Words label={t.quote} {...field("quote")} />
            </>
          );
        }}
      </List>
      {dialog}
    </div>
  );
}
