import "./ui/ui.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App";
import { followAppearance } from "./shell/appearance";

followAppearance();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
