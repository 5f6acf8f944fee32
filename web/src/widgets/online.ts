import { api } from "../api/client";
import type { PlayerProps } from "../player/seams";

export const SANDBOX_URL = "/frame/widgets/sandbox";

type Seams = Pick<PlayerProps, "widgetUrl" | "onWidgetError">;

/** What a `Player` in the app needs to run generated widgets. Only builders have them repaired. */
export function widgetSeams(artifactId: string, builder: boolean): Seams {
  return {
    widgetUrl: () => SANDBOX_URL,
    onWidgetError({ id, widget }, message) {
      if (!builder || widget?.kind !== "html") return;
      // The key points are on screen already, and the next showing reports it again.
      api
        .post("/api/artifacts/{artifact_id}/widgets/{scene_id}/failure", {
          path: { artifact_id: artifactId, scene_id: id },
          body: { html: widget.html, message },
        })
        .catch(() => {});
    },
  };
}
