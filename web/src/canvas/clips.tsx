import { Film, Volume2 } from "lucide-react";
import type { ElementOf } from "./model";

interface ClipProps {
  clip: ElementOf<"video" | "audio">;
  playable: boolean;
  assetUrl(source: string): string;
}

export function Clip({ clip, playable, assetUrl }: ClipProps) {
  if (!clip.src) {
    const Icon = clip.type === "video" ? Film : Volume2;
    return (
      <div className="canvas-centred canvas-unfilled">
        <Icon />
      </div>
    );
  }
  const shared = {
    src: assetUrl(clip.src),
    controls: true,
    inert: !playable,
    "aria-label": clip.alt || undefined,
  };
  if (clip.type === "audio") return <audio {...shared} preload="metadata" />;
  const poster = clip.poster ? assetUrl(clip.poster) : undefined;
  const preload = poster && !playable ? "none" : "metadata";
  return <video {...shared} poster={poster} preload={preload} playsInline />;
}
