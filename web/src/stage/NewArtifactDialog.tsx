import { useState } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useSession } from "../chat/session";
import type { Closable } from "../shell/dialogs";
import { SourcePicker } from "../sources/SourcePicker";
import { Field, FormDialog, Input, Switch, Tabs, Textarea } from "../ui";
import { ImportDialog } from "./ImportDialog";
import { type Choices, LessonOptions } from "./LessonOptions";
import { useOrderStrings } from "./orderStrings";
import "./stage.css";

interface NewArtifactProps extends Closable {
  /** Dropped on the room: sources, or a lesson's ZIP. */
  files?: File[];
  vertical?: string;
}

export default function NewArtifactDialog(props: NewArtifactProps) {
  const bundle = props.files?.find(({ name }) => /\.zip$/i.test(name));
  return bundle ? <ImportDialog file={bundle} onClose={props.onClose} /> : <Order {...props} />;
}

function Order({ files, vertical: first = "lesson", onClose }: NewArtifactProps) {
  const t = useOrderStrings();
  const session = useSession();
  const [vertical, setVertical] = useState(first);
  const [topic, setTopic] = useState("");
  const [sources, setSources] = useState<Schemas["Excerpt"][]>([]);
  const [sourceTitle, setSourceTitle] = useState("");
  const [reading, setReading] = useState(false);
  const [audience, setAudience] = useState("");
  const [parts, setParts] = useState("");
  const [review, setReview] = useState(false);
  const [choices, setChoices] = useState<Choices>({});
  const lesson = vertical === "lesson";
  const implied = sources.length > 0 ? sourceTitle || t.theSource : "";
  const brief = topic.trim() || implied;

  async function create() {
    const order = { brief, sources, audience, review, parts: Number(parts) || null };
    const { id } = await api.post("/api/rooms/{room_id}/artifacts", {
      path: session.path,
      body: { vertical, ...(brief && { ...order, ...(lesson && choices) }) },
    });
    session.select(id);
    session.stageOpen.set(true);
  }

  return (
    <FormDialog
      title={lesson ? t.newLesson : t.newDeck}
      submitLabel={!brief && !reading ? t.blank : review ? t.writeOutline : t.build}
      incomplete={reading}
      onSubmit={create}
      onClose={onClose}
    >
      <Tabs
        label={t.kind}
        value={vertical}
        onChange={setVertical}
        tabs={[
          { id: "lesson", label: t.lesson },
          { id: "slides", label: t.slides },
        ]}
      />
      <Field label={t.topic}>
        <Textarea
          rows={2}
          placeholder={implied || (lesson ? t.lessonExample : t.deckExample)}
          value={topic}
          onChange={(event) => setTopic(event.target.value)}
        />
      </Field>
      <SourcePicker
        value={sources}
        onChange={setSources}
        files={files}
        onBusy={setReading}
        onTitle={setSourceTitle}
      />
      <div className="columns">
        <Field label={lesson ? t.yearGroup : t.audience}>
          <Input
            maxLength={200}
            placeholder={lesson ? t.yearExample : t.audienceExample}
            value={audience}
            onChange={(event) => setAudience(event.target.value)}
          />
        </Field>
        <Field label={lesson ? t.sceneCount : t.slideCount}>
          <Input
            type="number"
            min={1}
            placeholder={t.automatic}
            value={parts}
            onChange={(event) => setParts(event.target.value)}
          />
        </Field>
      </div>
      <Switch label={t.review} checked={review} onChange={setReview} />
      {lesson && <LessonOptions value={choices} onChange={setChoices} />}
    </FormDialog>
  );
}
