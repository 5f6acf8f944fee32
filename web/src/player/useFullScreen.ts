import { type RefObject, useEffect, useState } from "react";

/** Where the whole screen is refused or missing, as on an iPhone or in a frame, the window does. */
export function useFullScreen(root: RefObject<HTMLElement | null>) {
  const [full, setFull] = useState(false);
  useEffect(() => {
    const follow = () => setFull(root.current?.contains(document.fullscreenElement) ?? false);
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, [root]);
  const toggle = () => {
    setFull(!full);
    if (!full) root.current?.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  return [full, toggle] as const;
}
