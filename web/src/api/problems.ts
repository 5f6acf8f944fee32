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
  over_limit: "超出了限制。",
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
