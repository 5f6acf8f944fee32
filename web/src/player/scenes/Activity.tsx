import type { SceneOf } from "../../lesson/model";
import { useStore } from "../../lib/store";
import { Markdown } from "../../markdown/Markdown";
import { WidgetView } from "../../widgets/WidgetView";
import { usePlayer } from "../context";

export function Activity({ scene }: { scene: SceneOf<"interactive"> }) {
  const { playback, widgetUrl, onWidgetError } = usePlayer();
  const { widget: actions } = useStore(playback.engine.shown);
  return (
    <div className="player-activity">
      {scene.instructions && <Markdown text={scene.instructions} />}
      {scene.widget && (
        <div className="player-widget" data-own-keys>
          <WidgetView
            widget={scene.widget}
            actions={actions}
            fallback={scene.keyPoints}
            url={widgetUrl?.(scene)}
            onError={(message) => onWidgetError?.(scene, message)}
          />
        </div>
      )}
    </div>
  );
}
