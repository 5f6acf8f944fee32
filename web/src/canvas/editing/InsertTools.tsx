import {
  ChartColumn,
  Circle,
  Code,
  Diamond,
  Film,
  Image,
  MoveRight,
  Shapes,
  Sigma,
  Slash,
  Square,
  Table,
  Triangle,
  Type,
  Volume2,
} from "lucide-react";
import type { Bench } from "./bench";
import { Tool, ToolMenu, useFilePicker } from "./controls";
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
  const [field, pick] = useFilePicker(bench.placeFile);
  const clips = [
    { label: t.video, icon: Film, onSelect: () => pick("video") },
    { label: t.audio, icon: Volume2, onSelect: () => pick("audio") },
  ];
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
      <Tool
        icon={Image}
        label={t.add(t.image)}
        busy={bench.uploading}
        onClick={() => pick("image")}
      />
      <ToolMenu icon={Film} label={t.add(t.clip)} items={clips} />
      <ToolMenu icon={Shapes} label={t.add(t.shape)} items={[...shapes, ...lines]} />
      {FIGURES.map(([type, icon]) => (
        <Tool key={type} icon={icon} label={t.add(t[type])} onClick={() => bench.add(type)} />
      ))}
      {field}
    </fieldset>
  );
}
