import hljs from "highlight.js/lib/common";

/** Colours `code` into `element`. The highlighter escapes the code that it wraps. */
export function highlight(element: HTMLElement, code: string, language: string) {
  if (hljs.getLanguage(language)) element.innerHTML = hljs.highlight(code, { language }).value;
}
