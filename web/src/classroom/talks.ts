import { postEvents } from "../api/stream";
import type { Post, RoomEvent, Schemas } from "../api/types";
import { Pacer } from "../chat/pacer";
import type { RoomSession } from "../chat/session";
import type { ActionOf } from "../lesson/model";
import { randomId } from "../lib/ids";
import { me } from "../people/me";
import type { Talk } from "../player/seams";
import { toast } from "../ui";
import { watchOf } from "./watch";

const topicOf = ({ prompt, agentId }: ActionOf<"discussion">) => ({
  prompt: prompt ?? "",
  agentId,
});

/**
 * Talk in the room's transcript. Alone, a person hears only their own rounds; in a class, also
 * those of its presenter and of whoever has had the floor.
 */
export function roomTalk(session: RoomSession, artifactId: string, classId?: string): Talk {
  const steers = session.state.get().room.role !== "guest";
  let asked: string | undefined;
  const send = (post: Post, partId: string | null) => {
    // An urgent message ends the work of whomever it mentions.
    const gentle = session.state.get().working.length > 0 && /[@＠]|^\s*[#＃]/.test(post.text);
    asked = randomId();
    return session.send({
      ...post,
      clientId: asked,
      priority: steers && !gentle ? "now" : "next",
      selection: { artifactId, partId, playing: true },
    });
  };
  const heard = new Set([me.get()?.id]);
  const admit = () => {
    const group = watchOf(session).find(classId);
    for (const { id } of group?.floor ?? []) heard.add(id);
    if (group?.presenterId) heard.add(group.presenterId);
  };
  const cueOf = (roundId: string) => {
    const cue = session.state.get().messages.find(({ id }) => id === roundId);
    const playing = cue?.selection?.playing && cue.selection.artifactId === artifactId;
    return playing && heard.has(cue.personId ?? "") && cue;
  };
  // It outlasts a listener: the player listens anew when the floor is given or taken.
  let round: string | undefined;
  /** Other rounds go on beside it, and a message that is withdrawn gets a `done` of its own. */
  const isForeign = ({ data }: RoomEvent) => {
    const replyId = "messageId" in data && data.messageId;
    const reply = session.state.get().drafts.find(({ id }) => id === replyId);
    return (("roundId" in data ? data.roundId : reply?.roundId) ?? round) !== round;
  };
  const stop = () => {
    session.pacer.flush();
    if (round) session.stop(round).catch(toast.error);
  };
  return {
    ask: (text, sceneId) => send({ text }, sceneId),
    discuss: (action, sceneId) =>
      send({ text: action.topic, discussion: topicOf(action) }, sceneId),
    stop: steers ? stop : undefined,
    listen(onEvent) {
      admit();
      return session.listen((event) => {
        if (event.type === "class") return admit();
        const cue = event.type === "round_start" && cueOf(event.data.roundId);
        if (cue) {
          round = cue.id;
          onEvent({ type: "message", data: cue });
        }
        if (event.type === "message" && event.data.role === "user") {
          if (event.data.clientId === asked && !event.data.selection?.playing) onEvent(event);
          return;
        }
        if (!round || isForeign(event)) return;
        if (event.type === "done") round = undefined;
        onEvent(event);
      });
    },
  };
}

/** Talk that nobody else hears. A new question ends the round under way. */
export function privateTalk(artifactId: string): Talk {
  const listeners = new Set<(event: RoomEvent) => void>();
  let stop = () => {};
  const send = (body: Schemas["PrivateQuestion"]) =>
    new Promise<void>((accepted, refused) => {
      stop();
      const request = new AbortController();
      let round: string | undefined;
      const pacer = new Pacer((events) => {
        for (const event of events) {
          if (event.type === "round_start") round = event.data.roundId;
          for (const listener of listeners) listener(event);
          if (event.type === "done") round = undefined;
        }
      });
      const end = () => {
        request.abort();
        pacer.flush();
        if (round) pacer.push([cutShort(round)]);
        pacer.flush();
      };
      stop = end;
      postEvents(`/api/artifacts/${artifactId}/questions`, body, request.signal, (events) => {
        accepted();
        pacer.push(events);
      }).catch((error) => {
        if (request.signal.aborted) return accepted();
        if (round) toast.error(error);
        refused(error);
        end();
      });
    });
  return {
    ask: (text, sceneId) => send({ text, sceneId }),
    discuss: (action, sceneId) =>
      send({ text: action.topic, sceneId, discussion: topicOf(action) }),
    stop: () => stop(),
    listen(onEvent) {
      listeners.add(onEvent);
      return () => {
        listeners.delete(onEvent);
        if (listeners.size === 0) stop();
      };
    },
  };
}

const cutShort = (roundId: string): RoomEvent => ({
  type: "done",
  data: { roundId, stopped: true, totalAgents: 0, totalActions: 0, agentHadContent: false },
});
