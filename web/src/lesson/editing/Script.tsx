import { Plus } from "lucide-react";
import { useState } from "react";
import { movedBefore } from "../../canvas/editing/changes";
import type { Change, EditOptions } from "../../canvas/sync/EditQueue";
import { randomId } from "../../lib/ids";
import { IconButton, Menu, type MenuItem } from "../../ui";
import type { Action, Scene } from "../model";
import { ActionFields, elementsOf, ICONS } from "./ActionFields";
import { AddButton, focusField, RowTools } from "./fields";
import { useScriptStrings } from "./scriptStrings";
import type { SceneProps } from "./useLesson";

type Sketch = Partial<Action> & Pick<Action, "type">;

/** What may be added to this scene's script. The server fills in the rest. */
function sketches(scene: Scene): Sketch[] {
  const [shown] = elementsOf(scene);
  const [video] = elementsOf(scene, "video");
  const discussed = scene.actions.some(({ type }) => type === "discussion");
  const all: (Sketch | false | undefined)[] = [
    { type: "speech", text: "" },
    shown && { type: "spotlight", elementId: shown.id },
    shown && { type: "laser", elementId: shown.id },
    video && { type: "play_video", elementId: video.id },
    { type: "wb_draw_text", content: "" },
    { type: "wb_draw_latex", latex: "" },
    { type: "wb_draw_code", code: "" },
    { type: "wb_clear" },
    { type: "wb_close" },
    !discussed && { type: "discussion", topic: "" },
  ];
  return all.filter((sketch) => !!sketch);
}

/** What is said and done while the scene plays, in order. */
export function Script({ editing, scene }: SceneProps) {
  const t = useScriptStrings();
  const [fresh, setFresh] = useState<string>();
  const { actions } = scene;
  const edit = (change: Change<Action[]>, options?: EditOptions) =>
    editing.queue.edit(
      editing.onPart(scene.id, (now) => ({ ...now, actions: change(now.actions) })),
      options,
    );
  const replace = (action: Action) =>
    edit((now) => now.map((each) => (each.id === action.id ? action : each)), {
      key: `${scene.id}.${action.id}`,
      ongoing: true,
    });
  const move = (id: string, to: number) => {
    const next = actions.filter((each) => each.id !== id)[to]?.id;
    edit((now) => movedBefore(now, [id], next));
  };

  /** Through the server, which finds each drawing its place on the board. */
  const rewrite = (change: (now: Sketch[]) => Sketch[]) =>
    editing.invokeOn(scene.id, "setScript", (now) => ({
      sceneId: scene.id,
      actions: change(now?.actions ?? []),
    }));

  function add(sketch: Sketch, after?: string) {
    const id = randomId();
    setFresh(id);
    rewrite((now) =>
      now.toSpliced(now.findIndex((each) => each.id === after) + 1 || now.length, 0, {
        ...sketch,
        id,
      }),
    );
  }

  const redraw = (id: string, fields: object) =>
    rewrite((now) =>
      now.map((each) =>
        each.id === id
          ? ({ ...each, ...fields, x: null, y: null, width: null, height: null } as Sketch)
          : each,
      ),
    );

  const offered = sketches(scene);
  const choices = (after?: string): MenuItem[] =>
    offered.map((sketch) => ({
      label: t[sketch.type],
      icon: ICONS[sketch.type],
      onSelect: () => add(sketch, after),
    }));

  return (
    <section className="stack tight" aria-label={t.script}>
      <h3>{t.script}</h3>
      {actions.length === 0 && <p className="muted">{t.silent}</p>}
      <ol className="lesson-list">
        {actions.map((action, index) => (
          <li
            key={action.id}
            ref={action.id === fresh ? focusField : undefined}
            className="lesson-action"
            data-type={action.type}
            aria-label={t[action.type]}
          >
            <ActionFields
              value={action}
              onChange={replace}
              onRedraw={(fields) => redraw(action.id, fields)}
              scene={scene}
              cast={editing.document.cast}
            />
            <RowTools
              index={index}
              count={actions.length}
              onMove={(to) => move(action.id, to)}
              onRemove={() => edit((now) => now.filter(({ id }) => id !== action.id))}
            >
              <Menu
                trigger={(props) => (
                  <IconButton size="small" icon={Plus} label={t.addBelow} {...props} />
                )}
                items={choices(action.id)}
              />
            </RowTools>
          </li>
        ))}
      </ol>
      <Menu trigger={(props) => <AddButton {...props}>{t.add}</AddButton>} items={choices()} />
    </section>
  );
}
