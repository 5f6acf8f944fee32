import { defineStrings } from "../lib/i18n";

const several = (pages: string) => /\D/.test(pages);

export const useStrings = defineStrings({
  sources: ["Build from documents", "依据文档"],
  choose: ["Add a file", "添加文件"],
  reuse: ["Reuse one", "使用已有文档"],
  kinds: [
    "or drop PDF, Word, PowerPoint, Markdown or text",
    "或拖入 PDF、Word、PPT、Markdown、文本",
  ],
  sending: ["Uploading…", "正在上传…"],
  reading: ["Reading…", "正在读取…"],
  pageCount: [(n: number) => (n === 1 ? "1 page" : `${n} pages`), (n: number) => `共 ${n} 页`],
  someOf: [
    (n: number, all: number) => `${n} of ${all} pages`,
    (n: number, all: number) => `已选 ${n} 页，共 ${all} 页`,
  ],
  pick: ["Choose pages", "选择页码"],
  pickChapters: ["Choose chapters", "选择章节"],
  chapters: ["Chapters", "章节"],
  pages: ["Pages", "页码"],
  allPages: ["All, or such as 1-12, 30", "全部，或如 1-12, 30"],
  badPages: [
    (n: number) => `Use pages from 1 to ${n}, written like 1-12, 30.`,
    (n: number) => `请填写 1 到 ${n} 之间的页码，如 1-12, 30。`,
  ],
  scanning: [
    (n: number) => `Reading scanned pages: ${n} to go. You need not wait.`,
    (n: number) => `正在识别扫描页，还剩 ${n} 页，无需等待。`,
  ],
  unread: [
    (pages: string) => `No text could be read on ${several(pages) ? "pages" : "page"} ${pages}.`,
    (pages: string) => `第 ${pages} 页没有读到文字。`,
  ],
  look: ["Look inside", "查看内容"],
  leaveOut: [(name: string) => `Leave out ${name}`, (name: string) => `不使用 ${name}`],
  deleteOne: [(name: string) => `Delete ${name}`, (name: string) => `删除 ${name}`],
  deleteText: [
    "What was built from it stays, but its citations will no longer open.",
    "已生成的内容会保留，但其中的引用将无法打开。",
  ],
  pageOf: [
    (n: number, all: number) => `Page ${n} of ${all}`,
    (n: number, all: number) => `第 ${n} 页，共 ${all} 页`,
  ],
  previous: ["Previous page", "上一页"],
  next: ["Next page", "下一页"],
  asPrinted: ["Page", "原页"],
  asText: ["Text", "文字"],
  view: ["View", "视图"],
  noText: ["This page has no text.", "这一页没有文字。"],
});
