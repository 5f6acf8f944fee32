// A text element's paragraphs as a ProseMirror document, and the commands that format them.
import { type Attrs, type Mark, type Node, Schema } from "prosemirror-model";
import { AllSelection, type Command, EditorState } from "prosemirror-state";
import { type Paragraph, paint, type Run } from "../model";

export const STYLES = ["bold", "italic", "underline", "math"] as const;
export type Style = (typeof STYLES)[number];

const DEEPEST_LEVEL = 4;

export const schema = new Schema({
  nodes: {
    doc: { content: "paragraph+" },
    paragraph: {
      content: "(text | break)*",
      attrs: { bullet: { default: "none" }, level: { default: 0 } },
      toDOM: ({ attrs }) => ["p", { "data-bullet": attrs.bullet, "data-level": attrs.level }, 0],
      // Phone keyboards split paragraphs in the DOM, which is then read back.
      parseDOM: [
        {
          tag: "p",
          getAttrs: ({ dataset }) => ({
            bullet: dataset.bullet,
            level: Number(dataset.level ?? 0),
          }),
        },
      ],
    },
    text: {},
    break: { inline: true, toDOM: () => ["br"], parseDOM: [{ tag: "br" }], leafText: () => "\n" },
  },
  marks: {
    color: {
      attrs: { color: {} },
      toDOM: ({ attrs }) => ["span", { style: `color: ${paint(attrs.color)}` }],
    },
    bold: { toDOM: () => ["b"] },
    italic: { toDOM: () => ["i"] },
    underline: { toDOM: () => ["u"] },
    math: { inclusive: false, toDOM: () => ["code", { spellcheck: "false" }] },
  },
});

export function toDocument(paragraphs: Paragraph[]): Node {
  const lines = paragraphs.map(({ runs, bullet, level }) =>
    schema.node("paragraph", { bullet, level }, runs.flatMap(toNodes)),
  );
  return schema.node("doc", null, lines.length ? lines : schema.node("paragraph"));
}

function toNodes(run: Run) {
  const marks = STYLES.filter((style) => run[style]).map((style) => schema.mark(style));
  if (run.color) marks.push(schema.mark("color", { color: run.color }));
  return run.text
    .split(/(\n)/)
    .filter(Boolean)
    .map((text) =>
      text === "\n" ? schema.node("break", null, undefined, marks) : schema.text(text, marks),
    );
}

export const toParagraphs = (document: Node): Paragraph[] =>
  document.children.map(({ attrs, children }) => ({
    runs: children.map((node) => ({ text: node.textContent, ...formatOf(node.marks) })),
    bullet: attrs.bullet,
    level: attrs.level,
  }));

function formatOf(marks: readonly Mark[]): Omit<Run, "text"> {
  const has = (style: Style) => Boolean(schema.marks[style].isInSet(marks));
  return {
    bold: has("bold"),
    italic: has("italic"),
    underline: has("underline"),
    color: schema.marks.color.isInSet(marks)?.attrs.color ?? null,
    math: has("math"),
  };
}

/** With all the text selected, which is what a command acts on when no one is typing. */
export function stateOf(paragraphs: Paragraph[]) {
  const doc = toDocument(paragraphs);
  return EditorState.create({ doc, selection: new AllSelection(doc) });
}

/** What all of the selection has in common, or what the next letter typed would have. */
export function formatAt({ doc, selection, storedMarks }: EditorState) {
  let common = selection.empty ? (storedMarks ?? selection.$from.marks()) : undefined;
  let line: Attrs | undefined;
  doc.nodesBetween(selection.from, selection.to, (node) => {
    if (node.isBlock) line ??= node.attrs;
    else if (!selection.empty)
      common = (common ?? node.marks).filter((mark) => mark.isInSet(node.marks));
  });
  return { ...formatOf(common ?? []), bullet: line?.bullet as Paragraph["bullet"] };
}

function setMark(name: Style | "color", attrs: Attrs | false): Command {
  return ({ tr, selection: { from, to, empty } }, dispatch) => {
    const type = schema.marks[name];
    if (attrs && empty) tr.addStoredMark(type.create(attrs));
    else if (attrs) tr.addMark(from, to, type.create(attrs));
    else if (empty) tr.removeStoredMark(type);
    else tr.removeMark(from, to, type);
    dispatch?.(tr);
    return true;
  };
}

export const toggleStyle =
  (style: Style): Command =>
  (state, dispatch) =>
    setMark(style, !formatAt(state)[style] && {})(state, dispatch);

export const setColor = (color: string | null) => setMark("color", color !== null && { color });

function setLines(change: (attrs: Attrs) => Attrs): Command {
  return ({ tr, doc, selection }, dispatch) => {
    doc.nodesBetween(selection.from, selection.to, (node, position) => {
      tr.setNodeMarkup(position, null, { ...node.attrs, ...change(node.attrs) });
      return false;
    });
    dispatch?.(tr);
    return true;
  };
}

export const toggleBullet =
  (bullet: Paragraph["bullet"]): Command =>
  (state, dispatch) =>
    setLines(() => ({ bullet: formatAt(state).bullet === bullet ? "none" : bullet }))(
      state,
      dispatch,
    );

export const indent = (by: number) =>
  setLines(({ level }) => ({ level: Math.min(Math.max(level + by, 0), DEEPEST_LEVEL) }));

/** Each line becomes a paragraph like the one that the caret is in. */
export const insertLines =
  (text: string): Command =>
  ({ tr, selection, storedMarks }, dispatch) => {
    const marks =
      storedMarks ?? selection.$from.marksAcross(selection.$to) ?? selection.$from.marks();
    tr.deleteSelection();
    text.split(/\r\n?|\n/).forEach((line, index) => {
      if (index) tr.split(tr.selection.from);
      if (line) tr.insert(tr.selection.from, schema.text(line, marks));
    });
    dispatch?.(tr.ensureMarks(marks.filter(({ type }) => type !== schema.marks.math)));
    return true;
  };

export const paragraphsOf = (text: string): Paragraph[] =>
  text.split(/\r\n?|\n/).map((line) => ({
    runs: [{ text: line, ...formatOf([]) }],
    bullet: "none",
    level: 0,
  }));
