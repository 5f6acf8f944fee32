import {
  Brain,
  FilePen,
  FileText,
  Globe,
  ListChecks,
  type LucideIcon,
  MessageCircleQuestion,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import type { Step } from "../../api/types";

export const ICONS: Record<Step["kind"], LucideIcon> = {
  read: FileText,
  search: Search,
  edit: FilePen,
  execute: SquareTerminal,
  fetch: Globe,
  think: Brain,
  plan: ListChecks,
  question: MessageCircleQuestion,
  other: Wrench,
};
