// biome-ignore-all lint/suspicious/noArrayIndexKey: Rows and cells have only their position.
import { Plus, X } from "lucide-react";
import type { ClipboardEvent } from "react";
import { Button, IconButton, Input } from "../../ui";
import { type Grid, numberIn, overlaid, pastedCells } from "./grid";
import { useStrings } from "./strings";

interface GridEditorProps {
  grid: Grid;
  /** The first row and column are names, which stay, and the rest are numbers. */
  numeric?: boolean;
  onChange(grid: Grid): void;
}

export function GridEditor({ grid, numeric = false, onChange }: GridEditorProps) {
  const t = useStrings();
  const head = grid[0] ?? [];
  const fixed = Number(numeric);
  const put = (block: Grid, row: number, column: number) =>
    onChange(overlaid(grid, block, row, column));
  const paste = (event: ClipboardEvent, row: number, column: number) => {
    const block = pastedCells(event.clipboardData.getData("text/plain"));
    if (block.flat().length < 2) return;
    event.preventDefault();
    put(block, row, column);
  };
  const remover = (label: string, index: number, count: number, smaller: () => Grid) =>
    index >= fixed && (
      <IconButton
        icon={X}
        size="small"
        label={label}
        disabled={count <= fixed + 1}
        onClick={() => onChange(smaller())}
      />
    );
  return (
    <div className="stack tight">
      <div className="canvas-grid">
        <table>
          <tbody>
            {grid.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>
                    {!(numeric && row + column === 0) && (
                      <Input
                        value={cell}
                        aria-label={t.cell(row + 1, column + 1)}
                        aria-invalid={numeric && row * column > 0 && Number.isNaN(numberIn(cell))}
                        onChange={(event) => put([[event.target.value]], row, column)}
                        onPaste={(event) => paste(event, row, column)}
                      />
                    )}
                  </td>
                ))}
                <td>
                  {remover(t.removeRow(row + 1), row, grid.length, () => grid.toSpliced(row, 1))}
                </td>
              </tr>
            ))}
            <tr>
              {head.map((_, column) => (
                <td key={column}>
                  {remover(t.removeColumn(column + 1), column, head.length, () =>
                    grid.map((cells) => cells.toSpliced(column, 1)),
                  )}
                </td>
              ))}
            </tr>
          </tbody>
        </table>
      </div>
      <div className="row">
        <Button size="small" icon={Plus} onClick={() => put([[""]], grid.length, 0)}>
          {t.row}
        </Button>
        <Button size="small" icon={Plus} onClick={() => put([[""]], 0, head.length)}>
          {numeric ? t.series : t.column}
        </Button>
        <span className="muted small">{t.pasteCells}</span>
      </div>
    </div>
  );
}
