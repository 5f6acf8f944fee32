import {
  AlignCenter,
  AlignLeft,
  AlignRight,
  ArrowDownToLine,
  ArrowUpToLine,
  Baseline,
  Bold,
  FoldVertical,
  Italic,
  List,
  ListOrdered,
  PaintBucket,
  Radical,
  Underline,
} from "lucide-react";
import type { Command } from "prosemirror-state";
import { useStore } from "../../lib/store";
import type { ElementOf } from "../model";
import type { Bench } from "./bench";
import type { Fields } from "./changes";
import { ColorTool, Tool, ToolMenu } from "./controls";
import { formatAt, STYLES, setColor, stateOf, toggleBullet, toggleStyle } from "./prose";
import { useStrings } from "./strings";

const STYLE_ICONS = { bold: Bold, italic: Italic, underline: Underline, math: Radical };
const ALIGN_ICONS = { left: AlignLeft, center: AlignCenter, right: AlignRight };
const ANCHOR_ICONS = { top: ArrowUpToLine, middle: FoldVertical, bottom: ArrowDownToLine };
const BULLET_ICONS = { dot: List, number: ListOrdered };

interface TextToolsProps {
  text: ElementOf<"text">;
  bench: Bench;
  set(fields: Fields, ongoing?: boolean): void;
}

export function TextTools({ text, bench, set }: TextToolsProps) {
  const t = useStrings();
  const caret = useStore(bench.caret);
  const format = formatAt(caret?.state ?? stateOf(text.paragraphs));
  const run = (command: Command) => bench.format(text, command);
  const aligns = (["left", "center", "right"] as const).map((align) => ({
    label: t[align],
    icon: ALIGN_ICONS[align],
    checked: text.align === align,
    onSelect: () => set({ align }),
  }));
  const anchors = (["top", "middle", "bottom"] as const).map((verticalAlign) => ({
    label: t[verticalAlign],
    icon: ANCHOR_ICONS[verticalAlign],
    checked: text.verticalAlign === verticalAlign,
    divided: verticalAlign === "top",
    onSelect: () => set({ verticalAlign }),
  }));
  return (
    <>
      <hr />
      {STYLES.map((style) => (
        <Tool
          key={style}
          icon={STYLE_ICONS[style]}
          label={t[style]}
          aria-pressed={format[style]}
          onClick={() => run(toggleStyle(style))}
        />
      ))}
      <ColorTool
        icon={Baseline}
        label={t.textColor}
        value={format.color ?? text.color}
        none={{ label: t.usualColor, onPick: () => run(setColor(null)) }}
        onPick={(color) => run(setColor(color))}
      />
      <hr />
      {(["dot", "number"] as const).map((bullet) => (
        <Tool
          key={bullet}
          icon={BULLET_ICONS[bullet]}
          label={t[bullet]}
          aria-pressed={format.bullet === bullet}
          onClick={() => run(toggleBullet(bullet))}
        />
      ))}
      <ToolMenu icon={ALIGN_ICONS[text.align]} label={t.align} items={[...aligns, ...anchors]} />
      <ColorTool
        icon={PaintBucket}
        label={t.fill}
        value={text.fill}
        none={{ label: t.noColor, onPick: () => set({ fill: null }) }}
        onPick={(fill, ongoing) => set({ fill }, ongoing)}
      />
    </>
  );
}
