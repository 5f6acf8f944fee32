import type { PlayerProps } from "../player/seams";

export const SANDBOX_URL = "/frame/widgets/sandbox";

/** What a `Player` in the app needs to run generated widgets. Only builders have them repaired. */
export function widgetSeams(
  _artifactId: string,
  _builder: boolean,
): Pick<PlayerProps, "widgetUrl" | "onWidgetError"> {
  return { widgetUrl: () => SANDBOX_URL };
}
