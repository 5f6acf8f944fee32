import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  stage: ["Stage", "舞台"],
  hide: ["Hide the stage", "隐藏舞台"],
  toChat: ["Back to the conversation", "返回对话"],
  untitled: ["Untitled", "未命名"],
  empty: ["The stage is empty", "舞台还空着"],
  emptyText: [
    "What the room makes appears here, for everyone at once.",
    "房间里做出来的东西会出现在这里，所有人同步可见。",
  ],
  newDeck: ["New deck", "新建幻灯片"],
  brief: ["What is it about, and for whom?", "主题是什么？讲给谁听？"],
  briefExample: ["Ocean tides for 12-year-olds", "给 12 岁孩子讲海洋潮汐"],
  briefHint: ["Leave it empty for a blank deck.", "留空则创建空白幻灯片。"],
  slideCount: ["Slides", "页数"],
  automatic: ["Automatic", "自动"],
  build: ["Build it", "开始生成"],
  blank: ["Start blank", "从空白开始"],

  outlining: ["Writing the outline…", "正在撰写大纲…"],
  outliningText: ["Each part appears as soon as it is written.", "每写好一部分就会立即显示。"],
  building: [
    (ready: number, total: number) => `Building: ${ready} of ${total} ready`,
    (ready: number, total: number) => `生成中：已完成 ${ready}/${total}`,
  ],
  stop: ["Stop building", "停止生成"],
  rewriting: ["Rewriting…", "正在改写…"],
  ready: ["Ready", "已完成"],
  failed: ["Not finished", "尚未完成"],

  export: ["Export", "导出"],
  pptx: ["PowerPoint", "PowerPoint"],
  pptxText: ["Editable, with speaker notes", "可编辑，含演讲备注"],
  html: ["Web page", "网页"],
  htmlText: ["One file that works offline", "单个文件，可离线使用"],
  json: ["JSON", "JSON"],
  jsonText: ["The document itself", "原始文档数据"],
  exportWarnings: ["Exported, with some changes.", "已导出，但有部分内容被调整。"],
  menu: ["Stage menu", "舞台菜单"],
  deleteTitle: [(title: string) => `Delete “${title}”?`, (title: string) => `删除「${title}」？`],
  deleteText: [
    "It is deleted for everyone, with all its versions. This cannot be undone.",
    "它和所有历史版本都会被删除，且无法恢复。",
  ],

  versions: ["Versions", "历史版本"],
  restore: [(n: number) => `Restore version ${n}`, (n: number) => `恢复版本 ${n}`],
  restoreText: [
    "Restoring adds a version, so nothing is lost.",
    "恢复会生成一个新版本，不会丢失任何内容。",
  ],
  restored: [(n: string) => `Restored version ${n}`, (n: string) => `恢复了版本 ${n}`],
  created: ["Created", "创建"],
  outlined: ["Outlined", "生成大纲"],
  written: ["Wrote a part", "生成了一部分"],
  edited: ["Edited", "编辑"],
  rendererChanged: ["Changed the renderer", "更换了渲染器"],

  view: ["View", "视图"],
  custom: ["Custom view", "自定义视图"],
  editor: ["Editor", "编辑器"],
  rendererFailed: [
    "The renderer reported a problem. Ask an agent to repair it.",
    "渲染器报告了问题，可以请智能体修复。",
  ],
});
