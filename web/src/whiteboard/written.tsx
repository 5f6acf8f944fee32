// biome-ignore-all lint/suspicious/noArrayIndexKey: Lines, pieces and cells have only their position.
import { type CSSProperties, type ReactNode, useLayoutEffect, useRef } from "react";
import { Code } from "../canvas/figures";
import type { ElementOf } from "../canvas/model";
import type { ActionOf } from "../lesson/model";
import { Tex } from "../ui/Tex";
import type { Listing } from "./board";
import { piecesOf } from "./prose";

/** The sizes that `canvas/board_sizes.py` measures with. */
const TABLE_SIZE = 20;
const CODE_SIZE = 17;
const SMALLEST = 5;

export function Note({ note }: { note: ActionOf<"wb_draw_text"> }) {
  return (
    <Fitted size={note.fontSize} style={{ color: note.color }}>
      <Prose text={note.content} />
    </Fitted>
  );
}

export function Grid({ table: { data, outline, theme } }: { table: ActionOf<"wb_draw_table"> }) {
  const columns = Math.max(...data.map((row) => row.length));
  const style = {
    "--slide-accent": theme?.color,
    "--slide-onAccent": theme && isPale(theme.color) ? "var(--slide-text)" : undefined,
    "--corners": outline && 0,
    "--outline": outline && `${outline.width}px ${outline.style} ${outline.color}`,
  } as CSSProperties;
  return (
    <Fitted size={TABLE_SIZE} style={style}>
      <table className="canvas-table">
        <tbody>
          {data.map((cells, row) => {
            const Cell = row === 0 ? "th" : "td";
            return (
              <tr key={row}>
                {Array.from({ length: columns }, (_, column) => (
                  <Cell key={column}>
                    <Prose text={cells[column] ?? ""} />
                  </Cell>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Fitted>
  );
}

function isPale(color: string) {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => +`0x${color.slice(at, at + 2)}`);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 160;
}

export function Program({ listing }: { listing: Listing }) {
  const { code, language, fileName, lineIds } = listing;
  const lines = code.split("\n");
  return (
    <Fitted size={CODE_SIZE}>
      <div className="board-code">
        <header>{fileName || language}</header>
        <ol aria-hidden>
          {/* An edited line gets a new key, and so lights up. */}
          {lineIds.map((id, index) => (
            <li key={`${id} ${lines[index]}`}>{index + 1}</li>
          ))}
        </ol>
        <Code code={{ code, language } as ElementOf<"code">} />
      </div>
    </Fitted>
  );
}

function Prose({ text }: { text: string }) {
  return text.split("\n").map((line, row) => (
    <p key={row}>
      {piecesOf(line).map(({ text, math, bold }, index) => (
        <span key={index} data-bold={bold}>
          {math ? <Tex tex={text} /> : text}
        </span>
      ))}
    </p>
  ));
}

interface FittedProps {
  size: number;
  style?: CSSProperties;
  children: ReactNode;
}

/** Writes at `size`, or as much smaller as the box needs. Nothing is cut off. */
function Fitted({ size, style, children }: FittedProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current as HTMLElement;
    const fit = () => {
      for (let tried = size; ; tried *= 0.94) {
        box.style.fontSize = `${tried}px`;
        const excess = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
        if (Math.max(...excess) <= 2 || tried <= SMALLEST) return;
      }
    };
    fit();
    // Formulas change size when KaTeX comes, and again with its fonts.
    const observer = new MutationObserver(fit);
    observer.observe(box, { childList: true, subtree: true });
    document.fonts.addEventListener("loadingdone", fit);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", fit);
    };
  });
  return (
    <div ref={ref} className="board-written" style={style}>
      {children}
    </div>
  );
}
