import {
  Baseline,
  CopyPlus,
  Crop,
  Equal,
  ImageUp,
  Layers,
  MoveHorizontal,
  PaintBucket,
  Pencil,
  PenLine,
  Shapes,
  SquareDashed,
  Trash2,
  Upload,
} from "lucide-react";
import { Button, useCommonStrings } from "../../ui";
import type { ElementOf, SlideElement } from "../model";
import type { Bench } from "./bench";
import { type Fields, layered } from "./changes";
import { ColorTool, SizeTool, Tool, ToolMenu, useFilePicker } from "./controls";
import { SHAPES } from "./InsertTools";
import { useStrings } from "./strings";
import { TextTools } from "./TextTools";
import type { FileKind } from "./uploads";

const STROKE_WIDTHS = [1, 2, 3, 5, 8];

/** What can be done to the selected elements. */
export function FormatTools({ bench }: { bench: Bench }) {
  const t = useStrings();
  const common = useCommonStrings();
  const { selected } = bench;
  const ids = selected.map(({ id }) => id);
  const layers = (["front", "forward", "backward", "back"] as const).map((layer) => ({
    label: t[layer],
    onSelect: () => bench.change(layered(bench.slide, ids, layer)),
  }));
  const [element] = selected;
  return (
    <fieldset className="canvas-tools" aria-label={t.format}>
      {element && selected.length === 1 ? (
        <ElementTools element={element} bench={bench} />
      ) : (
        <span className="muted small">{t.selected(selected.length)}</span>
      )}
      <hr />
      <ToolMenu icon={Layers} label={t.order} items={layers} />
      <Tool icon={CopyPlus} label={t.duplicate} onClick={() => bench.paste(selected)} />
      <Tool icon={Trash2} label={common.delete} onClick={bench.remove} />
    </fieldset>
  );
}

interface ToolsProps<Element = SlideElement> {
  element: Element;
  bench: Bench;
  set(fields: Fields, ongoing?: boolean): void;
}

function ElementTools({ element, bench }: Omit<ToolsProps, "set">) {
  const t = useStrings();
  const common = useCommonStrings();
  const set: ToolsProps["set"] = (fields, ongoing) =>
    bench.set(new Map([[element.id, fields]]), ongoing);
  const resize = (fontSize: number) =>
    set("fittedSize" in element ? { fontSize, fittedSize: fontSize } : { fontSize });
  const drawn = element.type === "shape" || element.type === "line";
  return (
    <>
      {!drawn && element.type !== "text" && (
        <Button size="small" variant="ghost" icon={Pencil} onClick={() => bench.open(element)}>
          {common.edit}
        </Button>
      )}
      {"fontSize" in element && <SizeTool element={element} onPick={resize} />}
      {element.type === "text" && <TextTools text={element} bench={bench} set={set} />}
      {"src" in element && <FileTools element={element} bench={bench} set={set} />}
      {element.type === "shape" && <ShapeTools element={element} set={set} />}
      {element.type === "line" && <LineTools element={element} set={set} />}
      {element.type === "latex" && (
        <ColorTool
          icon={Baseline}
          label={t.textColor}
          value={element.color}
          onPick={(color, ongoing) => set({ color }, ongoing)}
        />
      )}
      {drawn && (
        <ToolMenu
          icon={Equal}
          label={t.strokeWidth}
          items={STROKE_WIDTHS.map((strokeWidth) => ({
            label: `${strokeWidth} px`,
            checked: element.strokeWidth === strokeWidth,
            onSelect: () => set({ strokeWidth }),
          }))}
        />
      )}
    </>
  );
}

function FileTools({ element, bench, set }: ToolsProps<ElementOf<FileKind>>) {
  const t = useStrings();
  const [field, pick] = useFilePicker((file) => bench.placeFile(file, element));
  const cropped = element.type === "image" && element.fit === "cover";
  return (
    <>
      <Button
        size="small"
        variant="ghost"
        icon={element.type === "image" ? ImageUp : Upload}
        busy={bench.uploading}
        onClick={() => pick(element.type)}
      >
        {t.replace(t[element.type])}
      </Button>
      {element.type === "image" && element.src && (
        <Tool
          icon={Crop}
          label={t.crop}
          aria-pressed={cropped}
          onClick={() => set({ fit: cropped ? "contain" : "cover" })}
        />
      )}
      {field}
    </>
  );
}

function ShapeTools({ element, set }: Omit<ToolsProps<ElementOf<"shape">>, "bench">) {
  const t = useStrings();
  const shapes = SHAPES.map(([shape, icon]) => ({
    label: t[shape],
    icon,
    checked: element.shape === shape,
    onSelect: () => set({ shape }),
  }));
  const colour = (part: "fill" | "stroke") => ({
    label: t[part],
    value: element[part],
    none: { label: t.noColor, onPick: () => set({ [part]: null }) },
    onPick: (color: string, ongoing?: boolean) => set({ [part]: color }, ongoing),
  });
  return (
    <>
      <ToolMenu icon={Shapes} label={t.shape} items={shapes} />
      <ColorTool icon={PaintBucket} {...colour("fill")} />
      <ColorTool icon={PenLine} {...colour("stroke")} />
    </>
  );
}

function LineTools({ element, set }: Omit<ToolsProps<ElementOf<"line">>, "bench">) {
  const t = useStrings();
  const { dashed } = element;
  const arrows = (["none", "end", "both"] as const).map((arrow) => ({
    label: t[`${arrow}Arrow`],
    checked: element.arrow === arrow,
    onSelect: () => set({ arrow }),
  }));
  return (
    <>
      <ColorTool
        icon={PenLine}
        label={t.lineColor}
        value={element.color}
        onPick={(color, ongoing) => set({ color }, ongoing)}
      />
      <ToolMenu icon={MoveHorizontal} label={t.arrow} items={arrows} />
      <Tool
        icon={SquareDashed}
        label={t.dashed}
        aria-pressed={dashed}
        onClick={() => set({ dashed: !dashed })}
      />
    </>
  );
}
