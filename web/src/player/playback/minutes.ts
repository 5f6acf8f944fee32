import type { RoomEvent } from "../../api/types";
import type { Lesson } from "../../lesson/model";
import { Store } from "../../lib/store";

export type Speaker = Pick<Lesson["cast"][number], "id" | "name" | "avatar" | "color" | "voice">;

/** Something said in live talk. */
export interface Remark {
  id: string;
  sceneId: string | null;
  text: string;
  /** Absent when a person said it. */
  agentId?: string;
  /** A person's name, which is empty for this person. */
  author?: string;
}

/** What has been said in live talk during this visit, and by whom. */
export class Minutes {
  readonly remarks = new Store<Remark[]>([]);
  private visitors = new Map<string, Speaker>();
  private asked = 0;

  /** Who says a line. An agent of the room may speak without being in the lesson's cast. */
  speaker({ cast }: Lesson, agentId?: string | null): Speaker | undefined {
    return cast.find(({ id }) => id === agentId) ?? this.visitors.get(agentId ?? "") ?? cast[0];
  }

  /** Notes this person's question, and gives what strikes it out again. */
  ask(text: string, sceneId: string | null) {
    const id = `asked-${++this.asked}`;
    this.put({ id, sceneId, text, author: "" });
    return () => this.remarks.set(this.remarks.get().filter((remark) => remark.id !== id));
  }

  hear({ type, data }: RoomEvent, sceneId: string | null) {
    const remarks = this.remarks.get();
    if (type === "agent_start") {
      const { agentId: id, agentName: name, agentAvatar: avatar, agentColor: color } = data;
      this.visitors.set(id, { id, name, avatar, color, voice: "" });
      this.put({ id: data.messageId, sceneId, text: "", agentId: id });
    } else if (type === "text_delta") {
      const reply = remarks.find(({ id }) => id === data.messageId);
      if (reply) this.put({ ...reply, text: reply.text + data.content });
    } else if (type === "message" && data.role === "agent") {
      this.put({ id: data.id, sceneId, text: data.text, agentId: data.agentId ?? "" });
    } else if (type === "message" && data.role === "user") {
      const own = remarks.findLast(({ author }) => author === "");
      if (own?.text !== data.text)
        this.put({ id: data.id, sceneId, text: data.text, author: data.author });
    }
  }

  private put(remark: Remark) {
    const remarks = this.remarks.get();
    const index = remarks.findIndex(({ id }) => id === remark.id);
    this.remarks.set(index < 0 ? [...remarks, remark] : remarks.with(index, remark));
  }
}
