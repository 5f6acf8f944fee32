import { defineStrings } from "../../lib/i18n";

export const useStrings = defineStrings({
  working: ["Working", "正在工作"],
  waiting: ["Waiting for an answer", "正在等待答复"],
  isWorking: [(name: string) => `${name} is working`, (name: string) => `${name} 正在工作`],
  isWaiting: [
    (name: string) => `${name} is waiting for an answer`,
    (name: string) => `${name} 正在等待答复`,
  ],
  needsYou: [(name: string) => `${name} needs you`, (name: string) => `${name} 在等你`],
  onWorker: [(name: string) => `on ${name}`, (name: string) => `位于 ${name}`],
  reconnecting: [
    (name: string) => `Waiting for ${name} to reconnect`,
    (name: string) => `正在等待 ${name} 重新连接`,
  ],
  stop: ["Stop", "停止"],
  stopAgent: [(name: string) => `Stop ${name}`, (name: string) => `停止 ${name}`],
});
