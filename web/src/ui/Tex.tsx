import { useLayoutEffect, useRef } from "react";
import { onDemand } from "../lib/modules";

const useKatex = onDemand(() => import("./typeset"));

/** Typesets TeX, loading KaTeX on first use. Until then, or if it is invalid, the source shows. */
export function Tex({ tex, display = false }: { tex: string; display?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  const typeset = useKatex()?.typeset;
  useLayoutEffect(() => {
    if (ref.current && !typeset?.(tex, ref.current, display)) ref.current.textContent = tex;
  }, [tex, display, typeset]);
  return <span ref={ref} className="tex" data-display={display} />;
}
