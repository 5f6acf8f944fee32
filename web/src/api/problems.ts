import type { Language } from "../lib/i18n";
import { ApiError } from "./client";
import type { Problem } from "./types";

export interface Explanation {
  headline: string;
  detail?: string;
}

const OFFLINE: Record<Language, Explanation> = {
  en: {
    headline: "Greenroom is not answering.",
    detail: "Check that it is running, then try again.",
  },
  zh: { headline: "连接不上 Greenroom。", detail: "请确认它正在运行，然后重试。" },
};

/** The server words its errors in English, so Chinese readers get a headline above its words. */
const HEADLINES: Record<string, string> = {
  archived: "这个房间已归档。",
  bad_address: "地址格式不正确。",
  bad_key: "密钥格式不正确。",
  bad_reply: "模型的回复无法使用，请重试。",
  cut_off: "模型的回复中途断开了，请重试。",
  download_failed: "模型下载失败，请检查网络后重试。",
  empty_reply: "模型没有给出任何内容，请重试。",
  empty_stage: "舞台上还没有内容。",
  forbidden: "你没有权限这样做。",
  internal: "Greenroom 内部出错了，详情见服务器日志。",
  invalid_universe: "universe 文件有误。",
  key_needed: "需要填写密钥。",
  load_failed: "模型加载失败。",
  model_declined: "模型拒绝回答，请换个说法或换一个模型。",
  model_forbidden: "模型服务拒绝访问，请确认密钥可以使用这个模型。",
  model_refused: "模型服务拒绝了这个请求，请检查设置或换一个模型。",
  model_silent: "模型长时间没有回应。",
  model_unavailable: "模型服务暂时不可用，请重试或换一个模型。",
  name_taken: "这个名字已被使用，请换一个。",
  no_credit: "模型服务的账户余额不足，请充值或换一个模型。",
  no_selection: "请先在舞台上选中一部分。",
  no_such_invitation: "邀请无效或已被撤销，请向所有者索取新链接。",
  no_such_room: "找不到这个房间。",
  not_a_picture: "无法把这个文件当作图片读取。",
  over_limit: "超出了限制。",
  prompt_too_long: "内容太长，模型一次读不完。",
  rate_limited: "请求太频繁，请稍后再试。",
  not_an_export: "这个文件不是导出的课程 ZIP。",
  bad_pages: "页码有误。",
  no_such_page: "无法打开这一页。",
  no_such_source: "这份文档已被删除，或不在你的房间里。",
  nothing_to_read: "所选页面没有可读的文字。",
  source_in_use: "正在依据这份文档生成内容，暂时不能删除。",
  source_damaged: "文件已损坏，无法读取。",
  source_empty: "文件是空的，或没有文字。",
  source_locked: "文件有密码保护，请先去掉密码。",
  source_misnamed: "文件的内容与扩展名不符。",
  source_not_utf8: "文本不是 UTF-8 编码，请另存为 UTF-8。",
  source_outdated: "这是旧版 Office 文件，请另存为 DOCX 或 PPTX。",
  source_scanned: "这是扫描件，需要安装 OCR 扩展才能读取。",
  source_slow: "读取这个文件超时了。",
  source_truncated: "文件不完整，请重新下载或复制。",
  source_unsupported: "不支持这种文件，请使用 PDF、DOCX、PPTX、Markdown 或文本。",
  stopped: "生成已停止。",
  timeout: "等待回复超时。",
  unknown_command: "没有这个命令。",
  unknown_model: "找不到这个模型。",
  unreachable: "连接不上模型服务，请检查地址和网络。",
  wrong_key: "密钥被拒绝，请在设置中检查。",
  stale_version: "内容已被别人修改，请重试。",
};

const HEADLINES_BY_STATUS: Record<number, string> = {
  400: "输入的内容有误。",
  401: "请先登录。",
  403: "你没有权限这样做。",
  404: "找不到这项内容。",
  409: "现在无法完成这项操作。",
  429: "操作太频繁，请稍后再试。",
  502: "模型没有正常回应。",
};

/** Words for anything thrown, or for a `Problem` or `Diagnostic` that came in a record. */
export function explain(error: unknown, language: Language): Explanation {
  const source = error instanceof ApiError ? error.problem : error;
  const { code = "", message = String(error), hint }: Partial<Problem> = Object(source);
  if (code === "offline") return OFFLINE[language];
  if (language === "en") return { headline: message, detail: hint ?? undefined };
  const status = error instanceof ApiError ? error.status : 0;
  return {
    headline: HEADLINES[code] ?? HEADLINES_BY_STATUS[status] ?? "出了点问题。",
    detail: hint ? `${message} ${hint}` : message,
  };
}
