import "./ui/ui.css";
import { lazy, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { Toasts } from "./ui";

const Gallery = lazy(() => import("./ui/Gallery"));

createRoot(document.getElementById("root") as HTMLElement).render(
  <Suspense>
    <Gallery />
    <Toasts />
  </Suspense>,
);
