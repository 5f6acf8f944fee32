import "../canvas/slide.css";
import "./whiteboard.css";
import { ChevronLeft, ChevronRight, Maximize, Minus, PenLine, Plus, X } from "lucide-react";
import { type CSSProperties, type ReactNode, useState } from "react";
import { placed } from "../canvas/model";
import { Button, IconButton } from "../ui/Button";
import { type Board, type Drawing, nameOf } from "./board";
import { DrawingView } from "./DrawingView";
import { boxOf } from "./geometry";
import { useStrings } from "./strings";
import { useCamera, ZOOM_STEP } from "./useCamera";

interface WhiteboardProps {
  board: Board;
  /** Boards that were cleared, oldest first. The person can leaf back through them. */
  earlier?: Board[];
  onClose?(): void;
  /** Given an index into `earlier`. */
  onRestore?(index: number): void;
  onDelete?(elementId: string): void;
  /** Shown beside the zoom buttons. */
  tools?: ReactNode;
}

/** Fills its parent, and pans and zooms. It needs no room and no server. */
export function Whiteboard(props: WhiteboardProps) {
  const { board, earlier = [], onClose, onRestore, onDelete, tools } = props;
  const t = useStrings();
  // Whatever is drawn next brings the present board back.
  const [leafed, leaf] = useState<{ from: Drawing[]; index: number }>();
  const index = leafed?.from === board.drawings ? leafed.index : earlier.length;
  const past = earlier[index];
  const { drawings } = past ?? board;
  const { view, following, fit, zoom, handlers } = useCamera(drawings);
  const turnTo = (next: number) => () => {
    leaf({ from: board.drawings, index: next });
    fit();
  };
  const camera = view && { "--x": `${view.x}px`, "--y": `${view.y}px`, "--scale": view.scale };
  return (
    <section className="board" aria-label={t.whiteboard}>
      <div
        {...handlers}
        className="board-frame"
        role="application"
        aria-label={t.howToMove}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: Keys pan and zoom it.
        tabIndex={0}
        onDoubleClick={fit}
      >
        {camera && (
          <div
            key={index}
            className="canvas-page board-sheet"
            data-following={following}
            style={camera as CSSProperties}
          >
            {drawings.map((drawing) => (
              <Placed
                key={`${nameOf(drawing)} ${drawing.id}`}
                drawing={drawing}
                onDelete={past ? undefined : onDelete}
              />
            ))}
          </div>
        )}
        {drawings.length === 0 && (
          <p className="board-empty">
            <PenLine />
            {t.empty}
          </p>
        )}
      </div>
      <div className="board-bar">
        {earlier.length > 0 && (
          <div className="board-tools">
            <Tool
              icon={ChevronLeft}
              label={t.older}
              disabled={!index}
              onClick={turnTo(index - 1)}
            />
            <span>{`${index + 1} / ${earlier.length + 1}`}</span>
            <Tool
              icon={ChevronRight}
              label={t.newer}
              disabled={!past}
              onClick={turnTo(index + 1)}
            />
          </div>
        )}
        {past && onRestore && (
          <Button size="small" variant="primary" onClick={() => onRestore(index)}>
            {t.restore}
          </Button>
        )}
        <div className="board-tools board-zoom">
          {!past && tools}
          <Tool icon={Minus} label={t.zoomOut} shortcut="-" onClick={() => zoom(1 / ZOOM_STEP)} />
          <Tool icon={Plus} label={t.zoomIn} shortcut="+" onClick={() => zoom(ZOOM_STEP)} />
          <Tool icon={Maximize} label={t.fit} shortcut="0" disabled={following} onClick={fit} />
        </div>
      </div>
      {onClose && <Tool className="board-close" icon={X} label={t.close} onClick={onClose} />}
    </section>
  );
}

export const Tool: typeof IconButton = (props) => <IconButton size="small" {...props} />;

function Placed({ drawing, onDelete }: Pick<WhiteboardProps, "onDelete"> & { drawing: Drawing }) {
  const t = useStrings();
  return (
    <div className="board-drawing" data-type={drawing.type} style={placed(boxOf(drawing))}>
      <div className="canvas-element">
        <DrawingView drawing={drawing} />
      </div>
      {onDelete && (
        <button
          type="button"
          className="board-erase"
          aria-label={t.erase}
          onClick={() => onDelete(nameOf(drawing))}
        >
          <X />
        </button>
      )}
    </div>
  );
}
