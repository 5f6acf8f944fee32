import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  lesson: ["Lesson", "课程"],
  play: ["Play", "播放"],
  edit: ["Edit", "编辑"],
  class: ["Class", "班级"],
});
