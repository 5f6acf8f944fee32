import "./offline.css";
import { Eraser } from "lucide-react";
import { useState } from "react";
import type { Lesson } from "../lesson/model";
import { defineStrings } from "../lib/i18n";
import { Player } from "../player/Player";
import type { Desk } from "../player/seams";
import { IconButton, Menu, Notice, Toasts } from "../ui";
import { UNBEGUN } from "./desk";

const useStrings = defineStrings({
  progress: ["My progress", "我的进度"],
  erase: ["Erase my answers and start over", "清除我的答案并重新开始"],
  unreported: [
    "No learning platform answers, so your progress stays in this browser. To have it counted, open the lesson from your course.",
    "未连接到学习平台，进度只保存在此浏览器中。如需计入成绩，请从课程页面打开本课。",
  ],
});

/** The server has put the pictures inside the document. */
const assetUrl = (source: string) => source;

interface OfflineProps {
  lesson: Lesson;
  desk: Desk;
  /** Who keeps the progress. `missing`: a learning platform should, but none answers. */
  keeper: "browser" | "platform" | "missing";
}

export function Offline({ lesson, desk, keeper }: OfflineProps) {
  const t = useStrings();
  const [attempt, setAttempt] = useState(0);
  const restart = () => {
    desk.progress.set(UNBEGUN);
    setAttempt(attempt + 1);
  };
  // A learning platform decides for itself who gets another attempt.
  const tools = keeper !== "platform" && (
    <Menu
      trigger={(props) => <IconButton icon={Eraser} label={t.progress} {...props} />}
      items={[{ label: t.erase, danger: true, onSelect: restart }]}
    />
  );
  return (
    <>
      {keeper === "missing" && <Notice tone="warning">{t.unreported}</Notice>}
      <Player key={attempt} lesson={lesson} desk={desk} assetUrl={assetUrl} tools={tools} />
      <Toasts />
    </>
  );
}
