import {
  ChartColumn,
  Circle,
  Code,
  Diamond,
  Image,
  MoveRight,
  Shapes,
  Sigma,
  Slash,
  Square,
  Table,
  Triangle,
  Type,
} from "lucide-react";
import type { Bench } from "./bench";
import { Tool, ToolMenu, usePicturePicker } from "./controls";
import { useStrings } from "./strings";

export const SHAPES = [
  ["rectangle", Square],
  ["ellipse", Circle],
  ["triangle", Triangle],
  ["diamond", Diamond],
] as const;

const FIGURES = [
  ["chart", ChartColumn],
  ["table", Table],
  ["latex", Sigma],
  ["code", Code],
] as const;

export function InsertTools({ bench }: { bench: Bench }) {
  const t = useStrings();
  const [field, pickPicture] = usePicturePicker(bench.placePicture);
  const shapes = SHAPES.map(([shape, icon]) => ({
    label: t[shape],
    icon,
    onSelect: () => bench.add("shape", { shape }),
  }));
  const lines = [
    { label: t.line, icon: Slash, divided: true, onSelect: () => bench.add("line") },
    { label: t.arrow, icon: MoveRight, onSelect: () => bench.add("line", { arrow: "end" }) },
  ];
  return (
    <fieldset
      className="canvas-tools"
      aria-label={t.insert}
      disabled={bench.slide.status !== "ready"}
    >
      <Tool icon={Type} label={t.add(t.text)} onClick={() => bench.add("text")} />
      <Tool icon={Image} label={t.add(t.image)} busy={bench.uploading} onClick={pickPicture} />
      <ToolMenu icon={Shapes} label={t.add(t.shape)} items={[...shapes, ...lines]} />
      {FIGURES.map(([type, icon]) => (
        <Tool key={type} icon={icon} label={t.add(t[type])} onClick={() => bench.add(type)} />
      ))}
      {field}
    </fieldset>
  );
}
