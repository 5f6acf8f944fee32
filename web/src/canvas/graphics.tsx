import { type ElementOf, paint } from "./model";

const EMOJI_SHARE = 0.36;

export function Picture({ image, url }: { image: ElementOf<"image">; url: string | null }) {
  if (url) {
    const style = { objectFit: image.fit, borderRadius: image.radius };
    return <img src={url} alt={image.alt} draggable={false} style={style} />;
  }
  const fontSize = EMOJI_SHARE * Math.min(image.width, image.height);
  return (
    <div className="canvas-centred" style={{ fontSize }}>
      {image.emoji}
    </div>
  );
}

export function Shape({ shape }: { shape: ElementOf<"shape"> }) {
  const { width: w, height: h, strokeWidth, opacity } = shape;
  const outlines = {
    rectangle: <rect width={w} height={h} rx={Math.min(shape.radius, w / 2, h / 2)} />,
    ellipse: <ellipse cx={w / 2} cy={h / 2} rx={w / 2} ry={h / 2} />,
    triangle: <polygon points={`${w / 2},0 ${w},${h} 0,${h}`} />,
    diamond: <polygon points={`${w / 2},0 ${w},${h / 2} ${w / 2},${h} 0,${h / 2}`} />,
  };
  const fill = paint(shape.fill) ?? "none";
  return (
    <svg aria-hidden style={{ fill, stroke: paint(shape.stroke), strokeWidth, opacity }}>
      {outlines[shape.shape]}
    </svg>
  );
}

/** Where a line starts and ends, measured from the corner of its box. */
export function endsOf({ width, height, flipX, flipY }: ElementOf<"line">) {
  const start = { x: flipX ? width : 0, y: flipY ? height : 0 };
  return { start, end: { x: width - start.x, y: height - start.y } };
}

export function Line({ line }: { line: ElementOf<"line"> }) {
  const { start, end } = endsOf(line);
  const length = Math.hypot(line.width, line.height);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const head = 3 * line.strokeWidth;
  const from = line.arrow === "both" ? head : 0;
  const to = line.arrow === "none" ? length : length - head;
  const arrow = (tip: number, base: number) => (
    <polygon points={`${tip},0 ${base},${head / 2} ${base},${-head / 2}`} fill="currentColor" />
  );
  return (
    <svg aria-hidden style={{ color: paint(line.color) }}>
      <g transform={`translate(${start.x} ${start.y}) rotate(${degrees})`}>
        <line
          x1={from}
          x2={to}
          stroke="currentColor"
          strokeWidth={line.strokeWidth}
          strokeDasharray={line.dashed ? `${4 * line.strokeWidth} ${head}` : undefined}
        />
        {line.arrow === "both" && arrow(0, from)}
        {line.arrow !== "none" && arrow(length, to)}
      </g>
    </svg>
  );
}
