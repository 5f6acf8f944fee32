import { Link } from "lucide-react";
import { display } from "../../data/display";
import { caption } from "../../data/fields";
import type { DataField } from "../../data/model";
import { locale } from "../../lib/i18n";
import { CopyButton } from "../../ui/CopyButton";
import { asAsked } from "./plan";
import { useStrings } from "./strings";

/** One value on a row's card. */
export function Fact({ field, value, words }: { field: DataField; value: unknown; words: string }) {
  const t = useStrings();
  const label = caption(field);
  switch (asAsked(field).type) {
    case "rating":
      return (
        <span className="app-stars" role="img" aria-label={`${label} ${words} / ${field.max}`}>
          {[1, 2, 3, 4, 5].map((star) => (star <= Number(value) ? "★" : "☆"))}
        </span>
      );
    case "longtext":
      return (
        <p className="app-prose" title={label} dir="auto">
          {words}
        </p>
      );
    case "choice":
    case "multichoice":
      return (
        <span className="app-fact">
          <span className="muted">{label}</span>
          {[value].flat().map((id) => (
            <span key={String(id)} className="app-chip">
              {display(field, id, locale())}
            </span>
          ))}
        </span>
      );
    case "url":
      // The sandbox lets no link open.
      return (
        <span className="app-link" title={label}>
          <Link />
          <span className="truncate">{words.replace(/^https?:\/\/(www\.)?/, "")}</span>
          <CopyButton text={words} label={t.copyLink} />
        </span>
      );
    default:
      return (
        <span className="app-fact">
          <span className="muted">{label}</span> <bdi>{words}</bdi>
        </span>
      );
  }
}
