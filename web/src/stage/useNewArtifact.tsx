import { FileUp } from "lucide-react";
import { useRef } from "react";
import { useDialog } from "../shell/dialogs";
import { useOrderStrings } from "./orderStrings";
import { useWays } from "./ways";

/** The ways to put something new on the stage, and what must be rendered for them. */
export function useNewArtifact() {
  const t = useOrderStrings();
  const [dialog, openDialog] = useDialog();
  const picker = useRef<HTMLInputElement>(null);
  const open = (props: { vertical?: string; files?: File[] }) =>
    openDialog(import("./NewArtifactDialog"), props);
  const ways = [
    ...useWays().map(({ name, title, icon }) => ({
      label: title,
      icon,
      onSelect: () => open({ vertical: name }),
    })),
    { label: t.importTitle, icon: FileUp, onSelect: () => picker.current?.click() },
  ];
  const hidden = (
    <>
      {dialog}
      <input
        ref={picker}
        type="file"
        accept=".zip"
        hidden
        onChange={({ target }) => {
          if (target.files?.length) open({ files: [...target.files] });
          target.value = "";
        }}
      />
    </>
  );
  return [ways, hidden] as const;
}
