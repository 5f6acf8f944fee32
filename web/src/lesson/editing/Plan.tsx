import { Field, Select } from "../../ui";
import { DraftWords, Words } from "./fields";
import { KIND_NAMES, type Kind, kindOf, typeOf } from "./kinds";
import { useStrings } from "./strings";
import type { SceneProps } from "./useLesson";

/** What a scene that is not written yet is to be. */
export function KindSelect({ editing, scene }: SceneProps) {
  const t = useStrings();
  const retype = (kind: Kind) =>
    editing.invokeOn(scene.id, "setType", () => ({ sceneId: scene.id, ...typeOf(kind) }));
  return (
    <Select
      className="lesson-kind"
      aria-label={t.kind}
      value={kindOf(scene)}
      onChange={({ target }) => retype(target.value as Kind)}
    >
      {KIND_NAMES.map((kind) => (
        <option key={kind} value={kind}>
          {t[kind]}
        </option>
      ))}
    </Select>
  );
}

/** The scene's entry in the outline, from which a model writes it. */
export function Plan({ editing, scene }: SceneProps) {
  const t = useStrings();
  const setPoints = (text: string) =>
    editing.set(scene, { keyPoints: text.split("\n").filter((line) => line.trim()) });
  return (
    <div className="lesson-plan">
      <Field label={t.description}>
        <Words
          value={scene.description}
          onChange={(description) => editing.set(scene, { description })}
        />
      </Field>
      <Field label={t.keyPoints}>
        <DraftWords
          placeholder={t.oneEach}
          value={scene.keyPoints.join("\n")}
          onChange={setPoints}
        />
      </Field>
    </div>
  );
}
