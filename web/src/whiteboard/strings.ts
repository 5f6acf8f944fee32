import { defineStrings } from "../lib/i18n";

export const useStrings = defineStrings({
  whiteboard: ["Whiteboard", "白板"],
  empty: ["Nothing on the board yet", "白板上还没有内容"],
  howToMove: [
    "Drawings. Arrow keys pan, + and - zoom, 0 fits.",
    "板书。方向键平移，+ 和 - 缩放，0 适应窗口。",
  ],
  close: ["Close the whiteboard", "关闭白板"],
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit", "适应窗口"],
  older: ["Earlier board", "上一块白板"],
  newer: ["Later board", "下一块白板"],
  restore: ["Restore", "恢复"],
  erase: ["Erase this", "擦除"],
  clear: ["Clear the board", "清空白板"],
  write: ["Write on the board", "在白板上书写"],
  enlarge: ["Enlarge", "扩大"],
  kind: ["What to write", "书写内容"],
  text: ["Text", "文字"],
  formula: ["Formula", "公式"],
  code: ["Code", "代码"],
  textHint: ["Maths goes between dollar signs: $x^2$", "公式写在美元符号之间：$x^2$"],
  language: ["Language", "语言"],
  drawnBy: [(name: string) => `What ${name} drew`, (name: string) => `${name}的板书`],
  add: ["Add", "添加"],
});
