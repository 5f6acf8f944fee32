import { defineStrings } from "../../lib/i18n";

type Bound = string | number;

export const useStrings = defineStrings({
  required: ["This needs an answer.", "此项必填。"],
  email: [
    "Enter an email address, like name@example.com.",
    "请输入邮箱地址，例如 name@example.com。",
  ],
  url: ["Enter a web address that starts with https://.", "请输入以 https:// 开头的网址。"],
  phone: ["Enter a phone number.", "请输入电话号码。"],
  integer: ["Enter a whole number.", "请输入整数。"],
  number: ["Enter a number.", "请输入数字。"],
  date: ["Fill in every part of the date.", "请把日期填写完整。"],
  overLimit: [
    (limit: string) => limit,
    (limit: string) => `内容太多或提交太频繁，请稍后再试。（${limit}）`,
  ],
  refused: [(reason: string) => reason, (reason: string) => `没能完成。（${reason}）`],
  minValue: [(n: Bound) => `Enter ${n} or more.`, (n: Bound) => `不能小于 ${n}。`],
  maxValue: [(n: Bound) => `Enter ${n} or less.`, (n: Bound) => `不能大于 ${n}。`],
  minLength: [
    (n: Bound) => `Write at least ${n} characters.`,
    (n: Bound) => `请至少写 ${n} 个字符。`,
  ],
  maxLength: [
    (n: Bound) => `Write at most ${n} characters.`,
    (n: Bound) => `最多可写 ${n} 个字符。`,
  ],
  minCount: [(n: Bound) => `Choose at least ${n}.`, (n: Bound) => `请至少选择 ${n} 项。`],
  maxCount: [(n: Bound) => `Choose at most ${n}.`, (n: Bound) => `最多可选 ${n} 项。`],
  minDate: [(day: Bound) => `Choose ${day} or later.`, (day: Bound) => `不能早于 ${day}。`],
  maxDate: [(day: Bound) => `Choose ${day} or earlier.`, (day: Bound) => `不能晚于 ${day}。`],
});

/** The server's refusals, by code, in words for someone who has never heard of it. */
export const useRefusals = defineStrings({
  offline: ["There is no connection. Check it, then try again.", "连接不上，请检查网络后重试。"],
  closed: ["This has been closed.", "已经关闭，不再接受提交。"],
  forbidden: ["You may not do that.", "你没有权限这样做。"],
  not_open: ["This is not open yet.", "尚未开放，暂不接受提交。"],
  no_such_link: ["This link no longer works. Ask for a new one.", "这个链接已失效，请索取新链接。"],
  no_such_row: ["That entry is no longer there.", "这一条已经不存在了。"],
  no_host: ["Open this by its link, or on the stage.", "请通过链接或在舞台上打开。"],
  read_only: ["This is a preview, so nothing was saved.", "这是预览，不会保存任何内容。"],
  not_unique: ["Someone has already entered this.", "这个内容已经有人填写过了。"],
  already_there: ["You have already added one.", "你已经添加过了。"],
  row_in_use: [
    "Votes or other entries still refer to this, so it cannot be deleted.",
    "还有投票或其他条目与它关联，因此不能删除。",
  ],
});
