import { FileUp, FolderOpen, Library, Sparkles, Users } from "lucide-react";
import { ModelProgress } from "../../models/ModelProgress";
import { ErrorNotice, Progress, Tabs } from "../../ui";
import type { Choice, Source } from "./choice";
import { Describe } from "./Describe";
import { Preview } from "./Preview";
import { FilePicker, FolderPicker } from "./pickers";
import { DefaultCast, Examples } from "./stock";
import { useStrings } from "./strings";
import "../cast.css";
import "./choosing.css";

const SOURCES: [Source, typeof Users][] = [
  ["default", Users],
  ["example", Library],
  ["file", FileUp],
  ["folder", FolderOpen],
  ["description", Sparkles],
];

/** Every way to come by a cast, and a preview of the one that is chosen. */
export function Chooser({ choice }: { choice: Choice }) {
  const t = useStrings();
  const { source, attempt } = choice;
  const doing = source === "description" ? t.generating : t.reading;
  return (
    <div className="stack cast-chooser">
      <Tabs
        label={t.source}
        value={source}
        onChange={choice.setSource}
        tabs={SOURCES.map(([id, Icon]) => ({ id, label: t[id], icon: <Icon /> }))}
      />
      {source === "default" && <DefaultCast choice={choice} />}
      {source === "example" && <Examples choice={choice} />}
      {source === "folder" ? <FolderPicker choice={choice} /> : <FilePicker choice={choice} />}
      <Describe choice={choice} />
      {attempt.busy && source !== "default" && (
        <div className="stack tight">
          <p className="muted small">{doing}</p>
          <Progress label={doing} />
          {source === "description" && <ModelProgress />}
        </div>
      )}
      <ErrorNotice error={attempt.error} />
      {attempt.cast && (
        <Preview
          cast={attempt.cast}
          name={source === "default" ? t.defaultName : attempt.cast.name || attempt.label}
        />
      )}
    </div>
  );
}
