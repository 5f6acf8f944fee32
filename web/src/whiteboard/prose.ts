export interface Piece {
  text: string;
  math: boolean;
  bold: boolean;
}

// Two stars between an operand and a number are a power.
const BOLD = /(?!(?<=[\w)])\*\*\d)\*\*(?=\S)(.+?)(?<=\S)\*\*/;
// The dollar signs of a formula hug it, and no digit follows the second: "$5 or $6" is prose.
const MATHS = /(?<![\\$])\$(?![\d.,]+ \p{L}{2,} )([^\s$](?:[^$]*[^\s$\\])?)\$(?![\d$])/u;
const OTHER_MARKS = /\$\$\s*(.+?)\s*\$\$|\\[([]\s*(.+?)\s*\\[)\]]/g;
const COMMAND = /\\[a-zA-Z]{2,}/;
const NOT_PROSE = /\\[a-zA-Z]+|\{[^{}]*\}/g;
const PROSE = /\p{L}{3}|[\u2e80-\uffff]/u;
const TOKEN = /(?:\{[^{}]*\}|[!-~])+/g;

/** One line of a board's text, read as `canvas/board_sizes.py` reads it for measuring. */
export function piecesOf(line: string): Piece[] {
  return withDollars(line.replace(OTHER_MARKS, "$$$1$2$$"))
    .split(BOLD)
    .flatMap((span, strong) =>
      span.split(MATHS).map((text, at) => ({ text, math: at % 2 === 1, bold: strong % 2 === 1 })),
    )
    .filter(({ text }) => text);
}

/** Marks the formulas that were written bare, such as `v=\frac{s}{t}`. */
function withDollars(line: string) {
  if (MATHS.test(line) || !COMMAND.test(line)) return line;
  if (!PROSE.test(line.replace(NOT_PROSE, " "))) return `$${line.trim()}$`;
  return line.replace(TOKEN, (token) => (COMMAND.test(token) ? `$${token}$` : token));
}
