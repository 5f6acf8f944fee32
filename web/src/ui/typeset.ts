import katex from "katex";
import "katex/dist/katex.min.css";

/** Whether `tex` could be typeset into `element`. Untrusted, KaTeX makes no link or image. */
export function typeset(tex: string, element: HTMLElement, displayMode: boolean): boolean {
  try {
    katex.render(tex, element, { displayMode, strict: false, maxSize: 20 });
    return true;
  } catch {
    return false;
  }
}
