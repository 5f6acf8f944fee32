import { defineStrings } from "../../lib/i18n";

export const useStrings = defineStrings({
  untitled: ["Untitled form", "未命名表单"],
  empty: ["This form has no questions yet.", "这份表单还没有问题。"],
  send: ["Send", "提交"],
  kept: ["Not sent. What you typed is still here.", "未提交。你填写的内容都还在。"],
  thanks: ["Thank you", "谢谢"],
  stored: ["Your answer has been received.", "已收到你的回答。"],
  another: ["Send another answer", "再填一份"],
  trial: [
    "This is a draft. You can try it, and what you send is stored.",
    "这是草稿。你可以试填，提交的内容会被保存。",
  ],
  draft: ["This form is not open yet.", "这份表单尚未开放。"],
  closed: ["This form is closed and takes no more answers.", "这份表单已关闭，不再接受回答。"],
  barred: [
    "You can read this form, but not answer it here.",
    "你可以查看这份表单，但不能在这里作答。",
  ],
  offline: ["This is an offline copy, so nothing can be sent from it.", "这是离线副本，无法提交。"],
});
