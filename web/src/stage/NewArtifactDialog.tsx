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
import { useWays } from "./ways";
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
  const ways = useWays();
  const way = ways.find(({ name }) => name === vertical);
  /** It has an audience, a length and an outline; what collects data has only a purpose. */
  const presented = !way?.collects;
  const implied = presented && sources.length > 0 ? sourceTitle || t.theSource : "";
  const brief = topic.trim() || implied;

  async function create() {
    const shape = { sources, audience, review, parts: Number(parts) || null };
    const order = { brief, ...(presented && shape) };
    const { id } = await api.post("/api/rooms/{room_id}/artifacts", {
      path: session.path,
      body: { vertical, ...(brief && { ...order, ...(lesson && choices) }) },
    });
    session.select(id);
    session.stageOpen.set(true);
  }

  return (
    <FormDialog
      title={way?.title ?? t.kind}
      submitLabel={!brief && !reading ? t.blank : review && presented ? t.writeOutline : t.build}
      incomplete={reading}
      onSubmit={create}
      onClose={onClose}
    >
      <Tabs
        label={t.kind}
        value={vertical}
        onChange={setVertical}
        tabs={ways.map(({ name, noun }) => ({ id: name, label: noun }))}
      />
      <Field label={presented ? t.topic : t.purpose}>
        <Textarea
          rows={2}
          placeholder={implied || way?.example}
          value={topic}
          onChange={(event) => setTopic(event.target.value)}
        />
      </Field>
      <div className="stack stage-order" hidden={!presented}>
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
          <Field label={lesson ? t.sceneCount : vertical === "slides" ? t.slideCount : t.partCount}>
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
      </div>
    </FormDialog>
  );
}
