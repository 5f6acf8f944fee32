import { api } from "../api/client";
import { language } from "../lib/i18n";

/** A room without the default cast, which needs no model. */
export async function createEmptyRoom(name: string) {
  const room = await api.post("/api/rooms", { body: { name, language: language.get() } });
  const leave = (agent_id: string) =>
    api.delete("/api/rooms/{room_id}/cast/{agent_id}", { path: { room_id: room.id, agent_id } });
  await Promise.all(room.cast.map(({ id }) => leave(id)));
  return room.id;
}
