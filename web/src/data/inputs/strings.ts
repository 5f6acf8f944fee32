import { defineStrings } from "../../lib/i18n";

export const useStrings = defineStrings({
  yes: ["Yes", "是"],
  no: ["No", "否"],
  choose: ["Choose…", "请选择…"],
  clear: ["Clear", "清除"],
  search: ["Search the list", "搜索列表"],
  nothingToPick: ["Nothing to choose from", "暂无可选项"],
  unavailable: ["The list is not available", "无法获取列表"],
  stars: [
    (n: number, all: number) => `${n} of ${all}`,
    (n: number, all: number) => `${n} 分，满分 ${all} 分`,
  ],
});
