import { type AnyField, titleField, topRating } from "./fields";
import type { DataField, Row } from "./model";

/** A stored value in words, or "" for none. A `ref` shows its row's number. */
export function display(field: AnyField, value: unknown, language: string): string {
  if (value == null) return "";
  const chinese = language.startsWith("zh");
  const locale = chinese ? "zh-CN" : "en";
  const label = (id: unknown) => field.options.find((it) => it.id === id)?.label ?? String(id);
  switch (field.type) {
    case "boolean":
      return value ? (chinese ? "是" : "Yes") : chinese ? "否" : "No";
    case "choice":
    case "multichoice":
      return [value]
        .flat()
        .map(label)
        .join(chinese ? "、" : ", ");
    case "integer":
    case "number":
      // Four digits are as likely to be a year.
      return Number(value).toLocaleString(locale, {
        useGrouping: "min2",
        maximumFractionDigits: 20,
      });
    case "rating":
      return `${value} / ${topRating(field)}`;
    case "date":
      // A bare date is read as midnight in UTC, which is the day before in America.
      return dated(String(value), locale, { timeZone: "UTC" });
    case "datetime":
      return dated(String(value), locale, { timeStyle: "short" });
    case "ref":
      return `#${value}`;
    default:
      return String(value);
  }
}

export function rowName(fields: DataField[], row: Row, language: string): string {
  const title = titleField(fields);
  return (title && display(title, row[title.name], language).trim()) || `#${row.id}`;
}

function dated(iso: string, locale: string, options: Intl.DateTimeFormatOptions): string {
  const time = new Date(iso);
  return Number.isNaN(+time)
    ? iso
    : time.toLocaleString(locale, { dateStyle: "medium", ...options });
}
