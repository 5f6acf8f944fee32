import "prosemirror-view/style/prosemirror.css";
import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { type Command, EditorState, Selection, TextSelection } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { useEffectEvent, useLayoutEffect, useRef } from "react";
import { type ElementOf, placed } from "../model";
import { TextBox } from "../Text";
import type { Bench } from "./bench";
import { indent, insertLines, schema, toDocument, toggleStyle, toParagraphs } from "./prose";
import { useStrings } from "./strings";

/** The start of the first line to the end of the last, so that typing over it keeps its format. */
const everything = ({ doc }: Pick<EditorState, "doc">) =>
  TextSelection.create(doc, 1, doc.content.size - 1);

const always =
  (edit: (state: EditorState) => EditorState["tr"]): Command =>
  (state, dispatch) => {
    dispatch?.(edit(state));
    return true;
  };

const keys = keymap({
  ...baseKeymap,
  Enter: insertLines("\n"),
  "Shift-Enter": always(({ tr }) => tr.replaceSelectionWith(schema.node("break"))),
  Tab: indent(1),
  "Shift-Tab": indent(-1),
  "Mod-a": always((state) => state.tr.setSelection(everything(state))),
  "Mod-b": toggleStyle("bold"),
  "Mod-i": toggleStyle("italic"),
  "Mod-u": toggleStyle("underline"),
});

/** A text element being typed in. Formulas show as their source meanwhile. */
export function TextEditor({ text, bench }: { text: ElementOf<"text">; bench: Bench }) {
  const t = useStrings();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const save = useEffectEvent(({ doc }: EditorState) => bench.write(text, toParagraphs(doc)));

  const open = useEffectEvent((mount: HTMLElement) => {
    const doc = toDocument(text.paragraphs);
    const view: EditorView = new EditorView(
      { mount },
      {
        state: EditorState.create({ doc, selection: everything({ doc }), plugins: [keys] }),
        attributes: { role: "textbox", "aria-multiline": "true", "aria-label": t.text },
        handlePaste: (_, { clipboardData }) => {
          const pasted = clipboardData?.getData("text/plain");
          const file = clipboardData?.files[0];
          if (pasted) insertLines(pasted)(view.state, view.dispatch);
          else if (file) bench.placeFile(file);
          return true;
        },
        handleDrop: () => true,
        dispatchTransaction(transaction) {
          view.updateState(view.state.apply(transaction));
          bench.caret.set({ view, state: view.state });
          if (transaction.docChanged && !transaction.getMeta("stored")) save(view.state);
        },
      },
    );
    const clicked = bench.typing?.at && view.posAtCoords(bench.typing.at);
    const selection = clicked ? Selection.near(doc.resolve(clicked.pos)) : view.state.selection;
    view.dispatch(view.state.tr.setSelection(selection));
    view.focus();
    editor.current = view;
    return () => {
      bench.caret.set(undefined);
      view.destroy();
    };
  });
  useLayoutEffect(() => (host.current ? open(host.current) : undefined), []);

  // An undo, or someone else's edit.
  useLayoutEffect(() => {
    const view = editor.current;
    const { content } = toDocument(text.paragraphs);
    const changed = view?.state.doc.content.findDiffEnd(content);
    if (!view || !changed || view.composing) return;
    const tr = view.state.tr.replaceWith(0, view.state.doc.content.size, content);
    tr.setSelection(Selection.near(tr.doc.resolve(changed.b), -1));
    view.dispatch(tr.setMeta("stored", true));
  }, [text.paragraphs]);

  return (
    <div className="canvas-element canvas-typing" style={placed(text)}>
      <TextBox text={text}>
        <div ref={host} className="canvas-prose" />
      </TextBox>
    </div>
  );
}
