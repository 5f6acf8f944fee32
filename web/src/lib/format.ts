import { locale } from "./i18n";

const format = (time: number, options: Intl.DateTimeFormatOptions) =>
  new Date(time).toLocaleString(locale(), options);

export const sameDay = (a: number, b: number) =>
  new Date(a).toDateString() === new Date(b).toDateString();

export const clockTime = (time: number) => format(time, { timeStyle: "short" });

export const day = (time: number) => format(time, { dateStyle: "full" });

/** The time of day for today, and the date as well for earlier. */
export const moment = (time: number) =>
  sameDay(time, Date.now())
    ? clockTime(time)
    : format(time, { dateStyle: "medium", timeStyle: "short" });

export const count = (value: number) => value.toLocaleString(locale());

export const dollars = (value: number) =>
  value.toLocaleString(locale(), {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: value < 1 ? 4 : 2,
  });
