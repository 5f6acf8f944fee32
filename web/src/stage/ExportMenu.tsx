import { Download } from "lucide-react";
import { useCallback, useState } from "react";
import { download } from "../api/download";
import type { Artifact } from "../api/types";
import { useRights } from "../chat/session";
import { useLoad } from "../lib/async";
import { Button, Menu, toast } from "../ui";
import { useStrings } from "./strings";
import type { StudioClient } from "./studio";

/** Every vertical has these. */
const BASIC_FORMATS = ["html", "json"];
/** These are for marking answers, and a guest's copy has no keys. */
const KEYED_FORMATS = ["scorm", "gift"];
/** Where a platform would not take a file that is named after its format. */
const EXTENSIONS: Record<string, string | undefined> = { scorm: "scorm.zip", gift: "gift.txt" };

export function ExportMenu({ artifact, client }: { artifact: Artifact; client: StudioClient }) {
  const t = useStrings();
  const { build } = useRights();
  const [busy, setBusy] = useState(false);
  const { data } = useLoad(useCallback(() => client.call("describe"), [client]));
  const described =
    data?.status === "ok" ? (data.result as { manifest: { exports: string[] } }) : undefined;
  const formats = (described?.manifest.exports ?? BASIC_FORMATS).filter(
    (format) => build || !KEYED_FORMATS.includes(format),
  );
  const names: Record<string, [string, string] | undefined> = {
    pptx: [t.pptx, t.pptxText],
    html: [t.html, t.htmlText],
    zip: [t.zip, t.zipText],
    scorm: [t.scorm, t.scormText],
    gift: [t.gift, t.giftText],
    json: [t.json, t.jsonText],
  };

  async function save(format: string) {
    setBusy(true);
    try {
      const headers = await download(
        `/api/artifacts/${artifact.id}/export?format=${format}`,
        `${artifact.title || t.untitled}.${EXTENSIONS[format] ?? format}`,
      );
      const warnings: string[] = JSON.parse(
        decodeURIComponent(headers.get("X-Export-Warnings") ?? "[]"),
      );
      if (warnings.length) toast.warning(t.exportWarnings, warnings.join("\n"));
    } catch (error) {
      toast.error(error);
    }
    setBusy(false);
  }

  return (
    <Menu
      trigger={(props) => (
        <Button variant="ghost" icon={Download} busy={busy} aria-label={t.export} {...props}>
          <span className="room-label">{t.export}</span>
        </Button>
      )}
      items={formats.map((format) => ({
        label: names[format]?.[0] ?? format.toUpperCase(),
        description: names[format]?.[1],
        onSelect: () => save(format),
      }))}
    />
  );
}
