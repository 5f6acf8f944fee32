import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  presets: ["Presets", "预设"],
  empty: ["No presets yet", "还没有预设"],
  emptyText: [
    "A preset is a design that anyone here can put on their own work. Ask an agent for a custom design and publish it, or import a preset's file.",
    "预设是这里所有人都能套用的设计。可以请智能体做一个自定义设计再发布，也可以导入预设文件。",
  ],
  publish: ["Publish this design", "发布当前设计"],
  publishText: [
    "Everyone who builds on this server will be able to see and use the renderer. The document and its data are not shared.",
    "这台服务器上所有能创作的人都可以查看和使用这个渲染器。文档和数据不会被分享。",
  ],
  submit: ["Publish", "发布"],
  name: ["Name", "名称"],
  description: ["Description", "说明"],
  import: ["Import a file", "导入文件"],
  export: ["Export", "导出"],
  apply: ["Apply", "应用"],
  applied: [(name: string) => `Applied “${name}”.`, (name: string) => `已应用「${name}」。`],
  inUse: ["In use", "使用中"],
  builtIn: ["Use the built-in design", "使用内置设计"],
  older: ["Older schema", "旧版结构"],
  stale: [
    "It was made for an older schema. Once applied, it can be upgraded.",
    "它是按旧版结构制作的，应用后可以升级。",
  ],
  missing: [
    (names: string[]) => `It uses tables that are not here: ${names.join(", ")}.`,
    (names: string[]) => `它用到了这里没有的数据表：${names.join("、")}。`,
  ],
  previewText: [
    "Shown with your content. A preview saves nothing.",
    "以你的内容预览，不会保存任何数据。",
  ],
  failed: ["It reported a problem with this content.", "它在显示这份内容时报告了问题。"],
  deleteTitle: [(name: string) => `Delete “${name}”?`, (name: string) => `删除「${name}」？`],
  deleteText: [
    "It leaves the presets for everyone. Whatever uses it keeps its copy.",
    "所有人都将看不到这个预设，已应用它的内容不受影响。",
  ],
});
