import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  pending: ["Being written", "正在撰写"],
  failed: ["This slide was not written", "这一页没有生成"],
});
