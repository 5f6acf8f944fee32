import { language, locale } from "../lib/i18n";
import { remembered } from "../lib/store";
import { media } from "./layout";

export type Theme = "system" | "light" | "dark";

export const theme = remembered<Theme>("theme", "system");
export const systemDark = media("(prefers-color-scheme: dark)");

export function followAppearance() {
  const apply = () => {
    document.documentElement.dataset.theme = theme.get();
    document.documentElement.lang = locale();
  };
  apply();
  theme.subscribe(apply);
  language.subscribe(apply);
}
