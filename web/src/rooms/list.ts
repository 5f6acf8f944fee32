import { api } from "../api/client";
import type { OpenRoom, Schemas } from "../api/types";
import { language } from "../lib/i18n";
import { remembered, Store } from "../lib/store";
import { navigate } from "../shell/router";

export const rooms = new Store<OpenRoom[]>([]);
export const lastRoomId = remembered("lastRoom", "");

export async function refreshRooms() {
  rooms.set((await api.get("/api/rooms")).rooms);
  return rooms.get();
}

export async function createRoom(order: Schemas["NewRoom"], how?: "replace") {
  const room = await api.post("/api/rooms", { body: { ...order, language: language.get() } });
  navigate(`/rooms/${room.id}`, how);
  return room;
}
