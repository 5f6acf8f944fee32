import { useLayoutEffect, useRef } from "react";

let loaded: typeof import("./typeset") | undefined;

/** Typesets TeX, loading KaTeX on first use. Until then, or if it is invalid, the source shows. */
export function Tex({ tex, display = false }: { tex: string; display?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const draw = () => {
      if (!loaded?.typeset(tex, element, display)) element.textContent = tex;
    };
    draw();
    if (loaded) return;
    let current = true;
    import("./typeset").then((module) => {
      loaded = module;
      if (current) draw();
    });
    return () => {
      current = false;
    };
  }, [tex, display]);
  return <span ref={ref} className="tex" data-display={display} />;
}
