import "../../ui/base.css";
import "../../ui/controls.css";
import "../../ui/feedback.css";
import "../../ui/overlays.css";
import "../inputs/inputs.css";
import "./sheet.css";
import "./invitation.css";
import "./looks.css";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { language } from "../../lib/i18n";
import type { Blueprint, Form } from "../model";
import { tokens } from "./colours";

/** Dresses the page in its document's look and language, and draws it. */
export function mount<Doc extends Form | Blueprint>(draw: (doc: Doc) => ReactNode) {
  const doc: Doc = JSON.parse(document.getElementById("agentaily-doc")?.textContent ?? "");
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => paint(doc, dark.matches);
  paint(doc, dark.matches);
  root.dataset.look = doc.look.style;
  root.lang = doc.language;
  document.title = doc.title;
  language.set(doc.language.startsWith("zh") ? "zh" : "en");
  // At once, so that the frame is whole by the time it has loaded.
  flushSync(() => createRoot(document.querySelector("main") as HTMLElement).render(draw(doc)));
}

function paint({ look }: Form | Blueprint, dark: boolean) {
  for (const [name, value] of Object.entries(tokens(look, dark))) {
    document.documentElement.style.setProperty(name, value);
  }
}
