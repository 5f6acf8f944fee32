// biome-ignore-all lint/suspicious/noArrayIndexKey: Rows and cells have only their position.
import { useLayoutEffect, useRef } from "react";
import { onDemand } from "../lib/modules";
import { Tex } from "../ui/Tex";
import { type ElementOf, paint } from "./model";

const useHighlighter = onDemand(() => import("../markdown/highlight"));

/** As shares, the server's measures still serve while the box is being resized. */
const shares = (lengths: number[], count: number) =>
  Array.from({ length: count }, (_, index) =>
    lengths.length === count
      ? `${(100 * (lengths[index] ?? 0)) / lengths.reduce((sum, length) => sum + length)}%`
      : undefined,
  );

export function Table({ table }: { table: ElementOf<"table"> }) {
  const widths = shares(table.columnWidths, table.rows[0]?.length ?? 0);
  const heights = shares(table.rowHeights, table.rows.length);
  return (
    <table className="canvas-table" style={{ fontSize: table.fittedSize }}>
      <tbody>
        {table.rows.map((cells, row) => {
          const Cell = table.header && row === 0 ? "th" : "td";
          return (
            <tr key={row} style={{ height: heights[row] }}>
              {cells.map((text, column) => (
                <Cell key={column} style={{ width: widths[column] }}>
                  {text}
                </Cell>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Formula({ formula }: { formula: ElementOf<"latex"> }) {
  const style = { fontSize: formula.fittedSize, color: paint(formula.color) };
  return (
    <div className="canvas-centred" style={style}>
      <div ref={shrinkToParent} className="canvas-formula">
        <Tex tex={formula.latex} display />
      </div>
    </div>
  );
}

/** The server can only estimate a formula's size. */
function shrinkToParent(content: HTMLDivElement) {
  const box = content.parentElement as HTMLElement;
  const observer = new ResizeObserver(() => {
    const room = [box.offsetWidth / content.offsetWidth, box.offsetHeight / content.offsetHeight];
    content.style.scale = String(Math.min(1, ...room));
  });
  observer.observe(box);
  observer.observe(content);
  return () => observer.disconnect();
}

export function Code({ code: { code, language, fittedSize } }: { code: ElementOf<"code"> }) {
  const ref = useRef<HTMLPreElement>(null);
  const highlight = useHighlighter()?.highlight;
  useLayoutEffect(() => {
    if (!ref.current) return;
    ref.current.textContent = code;
    highlight?.(ref.current, code, language);
  }, [code, language, highlight]);
  return <pre ref={ref} className="canvas-code" style={{ fontSize: fittedSize }} />;
}
