import {
  ClipboardList,
  GraduationCap,
  LayoutGrid,
  type LucideIcon,
  Presentation,
  Shapes,
} from "lucide-react";
import { useEffect } from "react";
import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { useRoom } from "../chat/session";
import { Store, useStore } from "../lib/store";

/** What the server says of a vertical. The page goes by this, so a plug-in needs no code here. */
export type Kind = Schemas["VerticalInfo"];

const kinds = new Store<Kind[]>([]);
let asking = false;

async function ask() {
  if (asking) return;
  asking = true;
  // If the server is away, it is asked again when the room reconnects.
  await api.get("/api/verticals").then(kinds.set, () => {});
  asking = false;
}

/** Empty until the server has answered. */
export function useKinds() {
  const known = useStore(kinds);
  const connection = useRoom((state) => state.connection);
  useEffect(() => {
    if (known.length === 0 && connection !== "refused") ask();
  }, [known, connection]);
  return known;
}

export const useKind = (vertical?: string) => useKinds().find(({ name }) => name === vertical);

export function iconOf({ name, collects, opens }: Partial<Kind>): LucideIcon {
  if (name === "lesson") return GraduationCap;
  if (name === "slides") return Presentation;
  return opens ? ClipboardList : collects ? LayoutGrid : Shapes;
}
