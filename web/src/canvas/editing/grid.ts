import type { ElementOf } from "../model";

export type Grid = string[][];
type ChartData = Pick<ElementOf<"chart">, "labels" | "series">;

/** The grid with `block` written from a cell on, and grown to hold it. */
export function overlaid(grid: Grid, block: Grid, row: number, column: number): Grid {
  const width = Math.max(grid[0]?.length ?? 0, ...block.map((cells) => column + cells.length));
  return Array.from({ length: Math.max(grid.length, row + block.length) }, (_, r) =>
    Array.from({ length: width }, (_, c) => block[r - row]?.[c - column] ?? grid[r]?.[c] ?? ""),
  );
}

/** Cells as a spreadsheet copies them. */
export const pastedCells = (text: string): Grid =>
  text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));

/** An empty cell is zero, and a cell that is no number is NaN. Commas may group thousands. */
export function numberIn(cell: string) {
  const value = Number(cell.normalize("NFKC").replace(/,(?=\d{3}\b)/g, ""));
  return Number.isFinite(value) ? value : Number.NaN;
}

/** Labels down the side, and a column for each series. */
export const chartGrid = ({ labels, series }: ChartData): Grid => [
  ["", ...series.map(({ name }) => name)],
  ...labels.map((label, row) => [label, ...series.map(({ values }) => String(values[row]))]),
];

export const chartData = ([head = [], ...rows]: Grid): ChartData => ({
  labels: rows.map(([label = ""]) => label),
  series: head.slice(1).map((name, index) => ({
    name,
    values: rows.map((cells) => numberIn(cells[index + 1] ?? "")),
  })),
});
