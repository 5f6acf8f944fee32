import { defineStrings } from "../lib/i18n";

/** What the strip in every room needs; the rest loads with the settings. */
export const useProgressStrings = defineStrings({
  downloading: [(name: string) => `Downloading ${name}`, (name: string) => `正在下载 ${name}`],
  converting: [(name: string) => `Preparing ${name}`, (name: string) => `正在转换 ${name}`],
  loading: [(name: string) => `Loading ${name}`, (name: string) => `正在加载 ${name}`],
  of: [(a: string, b: string) => `${a} of ${b}`, (a: string, b: string) => `${a} / ${b}`],
});
