import { defineStrings } from "../lib/i18n";

/** Words that every feature needs. */
export const useCommonStrings = defineStrings({
  add: ["Add", "添加"],
  back: ["Back", "返回"],
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  copied: ["Copied", "已复制"],
  copy: ["Copy", "复制"],
  delete: ["Delete", "删除"],
  edit: ["Edit", "编辑"],
  loading: ["Loading", "加载中"],
  more: ["More", "更多"],
  name: ["Name", "名称"],
  remove: ["Remove", "移除"],
  retry: ["Try again", "重试"],
  save: ["Save", "保存"],
});
