import { defineStrings } from "../../lib/i18n";

export const useStrings = defineStrings({
  attach: ["Attach", "添加附件"],
  attachFiles: ["Attach files", "添加文件"],
  attachText: ["Send them to the agents with your message", "随消息一起发给智能体"],
  build: ["Build from a document", "依据文档制作"],
  buildText: ["Make a lesson or slides", "制作课程或幻灯片"],
  dropToAttach: ["Drop to attach", "松开即可添加到消息"],
  dropToBuild: ["Drop to make a lesson or slides", "松开即可制作课程或幻灯片"],
  kinds: ["PDF, Word, PowerPoint, Markdown or text", "PDF、Word、PPT、Markdown 或文本"],
  remove: [(name: string) => `Remove ${name}`, (name: string) => `移除 ${name}`],
});
