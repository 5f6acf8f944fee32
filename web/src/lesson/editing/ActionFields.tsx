import {
  ChartColumn,
  Code,
  Eraser,
  Eye,
  Flashlight,
  Highlighter,
  type LucideIcon,
  MessageCircle,
  MessagesSquare,
  MoveUpRight,
  PanelTopClose,
  PanelTopOpen,
  Play,
  Pointer,
  Shapes,
  Sigma,
  SlidersHorizontal,
  StickyNote,
  Table,
  Type,
} from "lucide-react";
import { useStrings as useCanvasStrings } from "../../canvas/editing/strings";
import { type Kind, plainText } from "../../canvas/model";
import { AgentAvatar } from "../../cast/AgentAvatar";
import { Select, Tex } from "../../ui";
import type { Bound } from "../choices";
import type { Action, Lesson, Scene } from "../model";
import { DraftWords, Words } from "./fields";
import { useScriptStrings } from "./scriptStrings";

export const ICONS: Record<Action["type"], LucideIcon> = {
  speech: MessageCircle,
  spotlight: Flashlight,
  laser: Pointer,
  play_video: Play,
  discussion: MessagesSquare,
  wb_open: PanelTopOpen,
  wb_close: PanelTopClose,
  wb_draw_text: Type,
  wb_draw_shape: Shapes,
  wb_draw_chart: ChartColumn,
  wb_draw_latex: Sigma,
  wb_draw_table: Table,
  wb_draw_line: MoveUpRight,
  wb_draw_code: Code,
  wb_edit_code: Code,
  wb_delete: Eraser,
  wb_clear: Eraser,
  widget_highlight: Highlighter,
  widget_annotation: StickyNote,
  widget_reveal: Eye,
  widget_setState: SlidersHorizontal,
};

const OPTION_CHARS = 60;

/** What on the scene's slide can be pointed at. */
export const elementsOf = (scene: Scene, kind?: Kind) =>
  scene.type === "slide"
    ? scene.slide.elements.filter(({ slot, type }) => slot !== "decor" && type === (kind ?? type))
    : [];

interface ActionProps extends Bound<Action> {
  scene: Scene;
  cast: Lesson["cast"];
  /** Changes what a drawing shows, and so its size. */
  onRedraw(fields: object): void;
}

/** An action's sign, a line that says whose or what it is, and under that its words. */
export function ActionFields(props: ActionProps) {
  const t = useScriptStrings();
  const { value: action, cast } = props;
  const Icon = ICONS[action.type];
  const speaker =
    action.type === "speech" && (cast.find(({ id }) => id === action.agentId) ?? cast[0]);
  return (
    <>
      {speaker ? <AgentAvatar agent={speaker} size={24} /> : <Icon />}
      <div className="lesson-cue row">
        {!speaker && <span className="muted">{t[action.type]}</span>}
        <Subject {...props} />
      </div>
      <div className="lesson-said stack tight">
        <Wording {...props} />
      </div>
    </>
  );
}

function Subject({ value: action, onChange, scene, cast }: ActionProps) {
  const t = useScriptStrings();
  const names = useCanvasStrings();
  switch (action.type) {
    case "speech":
    case "discussion":
      return (
        cast.length > 0 && (
          <Select
            aria-label={action.type === "speech" ? t.speaker : t.opener}
            value={(cast.find(({ id }) => id === action.agentId) ?? cast[0])?.id}
            onChange={({ target }) => onChange({ ...action, agentId: target.value })}
          >
            {cast.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        )
      );
    case "spotlight":
    case "laser":
    case "play_video": {
      const elements = elementsOf(scene, action.type === "play_video" ? "video" : undefined);
      const whole = action.type === "play_video" ? {} : { paragraph: null };
      return (
        <Select
          aria-label={t.target}
          value={action.elementId}
          onChange={({ target }) => onChange({ ...action, ...whole, elementId: target.value })}
        >
          {!elements.some(({ id }) => id === action.elementId) && (
            <option value={action.elementId}>{t.gone}</option>
          )}
          {elements.map((element) => (
            <option key={element.id} value={element.id}>
              {(element.type === "text" && plainText(element).slice(0, OPTION_CHARS)) ||
                names[element.type]}
            </option>
          ))}
        </Select>
      );
    }
    case "wb_draw_table":
      return <span className="truncate">{action.data[0]?.join(" · ")}</span>;
    case "wb_draw_chart":
      return <span className="truncate">{action.data.labels.join(" · ")}</span>;
    case "widget_setState":
      return <code className="truncate">{JSON.stringify(action.state)}</code>;
    default:
      return "target" in action && <code className="truncate">{action.target}</code>;
  }
}

function Wording({ value: action, onChange, onRedraw }: ActionProps) {
  const t = useScriptStrings();
  switch (action.type) {
    case "speech":
      // A recording would go on saying the old words.
      return (
        <Words
          label={t.line}
          value={action.text}
          onChange={(text) => onChange({ ...action, text, audioId: null, audioUrl: null })}
        />
      );
    case "discussion":
      return (
        <>
          <Words
            label={t.topic}
            value={action.topic}
            onChange={(topic) => onChange({ ...action, topic })}
          />
          <Words
            label={t.prompt}
            value={action.prompt ?? ""}
            onChange={(prompt) => onChange({ ...action, prompt })}
          />
        </>
      );
    case "wb_draw_text":
      return (
        <DraftWords
          label={t.boardText}
          value={action.content}
          onChange={(content) => onRedraw({ content })}
        />
      );
    case "wb_draw_code":
      return (
        <DraftWords
          label={t.code}
          className="lesson-code"
          value={action.code}
          onChange={(code) => onRedraw({ code })}
        />
      );
    case "wb_draw_latex":
      return (
        <>
          <DraftWords
            label={t.latex}
            className="lesson-code"
            value={action.latex}
            onChange={(latex) => onRedraw({ latex })}
          />
          {action.latex && <Tex tex={action.latex} />}
        </>
      );
    case "widget_annotation":
      return (
        <Words
          label={t.note}
          value={action.content ?? ""}
          onChange={(content) => onChange({ ...action, content })}
        />
      );
    default:
      return null;
  }
}
