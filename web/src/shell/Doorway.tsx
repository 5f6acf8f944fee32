import type { ReactNode } from "react";
import { language } from "../lib/i18n";
import { useStore } from "../lib/store";
import { Button } from "../ui";
import logo from "../ui/logo.svg";

/** A page for someone who is not inside yet. */
export function Doorway({ children }: { children: ReactNode }) {
  const chinese = useStore(language) === "zh";
  return (
    <main className="doorway">
      <div className="stack">
        <img src={logo} alt="Greenroom" width={52} height={52} />
        {children}
      </div>
      <Button variant="ghost" size="small" onClick={() => language.set(chinese ? "en" : "zh")}>
        {chinese ? "English" : "简体中文"}
      </Button>
    </main>
  );
}
