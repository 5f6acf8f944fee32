import { GraduationCap, Paperclip } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useDrop } from "../../sources/files";
import { useStrings } from "./strings";
import { useTakers } from "./useTakers";
import "./files.css";

/** Takes the files that are dropped anywhere on the page: for the message, or to build from. */
export default function FileDrop() {
  const t = useStrings();
  const { dialog, attach, build } = useTakers();
  const [building, setBuilding] = useState(false);
  const buildZone = useRef<HTMLDivElement>(null);
  const over = useDrop(building ? build : attach, () => document.documentElement);

  // The zones let the pointer through, as Safari takes entering one for leaving the page.
  useEffect(() => {
    const follow = ({ clientY }: DragEvent) =>
      setBuilding(clientY < (buildZone.current?.getBoundingClientRect().bottom ?? 0));
    addEventListener("dragover", follow);
    return () => removeEventListener("dragover", follow);
  }, []);

  return (
    <>
      {over && (
        <div className="files-drop">
          <div ref={buildZone} data-active={building}>
            <GraduationCap />
            <h2>{t.dropToBuild}</h2>
            <p className="muted">{t.kinds}</p>
          </div>
          <div data-active={!building}>
            <Paperclip />
            <h2>{t.dropToAttach}</h2>
            <p className="muted">{t.attachText}</p>
          </div>
        </div>
      )}
      {dialog}
    </>
  );
}
