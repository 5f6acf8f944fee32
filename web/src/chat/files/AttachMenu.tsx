import { GraduationCap, Paperclip } from "lucide-react";
import { useRef } from "react";
import { useFileChooser } from "../../sources/files";
import { IconButton, Menu } from "../../ui";
import { useStrings } from "./strings";
import { useTakers } from "./useTakers";

export default function AttachMenu() {
  const t = useStrings();
  const { dialog, attach, build } = useTakers();
  const [documents, browse] = useFileChooser(build, ",.zip");
  const anyFiles = useRef<HTMLInputElement>(null);
  return (
    <>
      {documents}
      <input
        ref={anyFiles}
        type="file"
        hidden
        multiple
        onChange={({ target }) => {
          attach([...(target.files ?? [])]);
          target.value = "";
        }}
      />
      <Menu
        trigger={(props) => (
          <IconButton size="small" icon={Paperclip} label={t.attach} {...props} />
        )}
        items={[
          {
            label: t.attachFiles,
            description: t.attachText,
            icon: Paperclip,
            onSelect: () => anyFiles.current?.click(),
          },
          { label: t.build, description: t.buildText, icon: GraduationCap, onSelect: browse },
        ]}
      />
      {dialog}
    </>
  );
}
