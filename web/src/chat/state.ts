import type {
  Artifact,
  DebugLog,
  Message,
  OpenRoom,
  Person,
  RoomBoard,
  RoomEvent,
  Waiting,
} from "../api/types";

const MOST_LOGS = 500;

export interface RoomState {
  room: OpenRoom;
  /** The newest stored messages, without a gap. */
  messages: Message[];
  hasOlder: boolean;
  /** Older messages that are being read in place of the newest, after a jump. */
  excerpt?: { messages: Message[]; hasOlder: boolean };
  /** Replies under way, in the shape they will be stored in. */
  drafts: Message[];
  waiting: Waiting[];
  /** The id of the round under way. */
  running: string | null;
  thinking?: { agentId: string | null };
  artifacts: Artifact[];
  board: RoomBoard;
  /** This person's own choice, which stands until the board is next opened or closed for all. */
  boardShown?: boolean;
  present: Person[];
  logs: DebugLog[];
  connection: "open" | "lost" | "refused";
}

export function reduce(state: RoomState, { type, data }: RoomEvent): RoomState {
  switch (type) {
    case "message":
      return {
        ...state,
        messages: upsert(state.messages, data),
        drafts: without(state.drafts, data.id),
      };
    case "queued":
      return { ...state, waiting: [...served(state, data.messageId), data] };
    case "round_start":
      return { ...state, running: data.roundId, waiting: served(state, data.roundId) };
    case "done": {
      const ended = data.roundId === state.running && {
        running: null,
        thinking: undefined,
        drafts: [],
      };
      return { ...state, ...ended, waiting: served(state, data.roundId) };
    }
    case "thinking":
      return { ...state, thinking: data };
    case "agent_start":
      if (state.messages.some((message) => message.id === data.messageId)) return state;
      return { ...state, thinking: undefined, drafts: upsert(state.drafts, emptyDraft(data)) };
    case "text_delta":
      return redraft(state, data.messageId, ({ text }) => ({ text: text + data.content }));
    case "step":
      return redraft(state, data.messageId, ({ steps }) => ({ steps: upsert(steps, data.step) }));
    case "action":
      return redraft(state, data.messageId, ({ actions }) => ({ actions: [...actions, data] }));
    case "whiteboard": {
      const boardShown = data.open === state.board.open ? state.boardShown : undefined;
      return { ...state, board: data, boardShown };
    }
    case "agent_end":
      return { ...state, drafts: without(state.drafts, data.messageId) };
    case "room":
      return { ...state, room: { ...state.room, ...data } };
    case "artifact":
      return { ...state, artifacts: upsert(state.artifacts, data) };
    case "artifact_deleted":
      return { ...state, artifacts: without(state.artifacts, data.id) };
    case "presence":
      return { ...state, present: data.people };
    case "debug_log":
      return { ...state, logs: [...state.logs.slice(1 - MOST_LOGS), data] };
    default:
      return state;
  }
}

/**
 * The conversation in reading order. A message sent during a round is stored among that round's
 * replies; it is shown below them while it waits, and then just above its own answers.
 */
export function arrange({
  messages,
  drafts,
  waiting,
  running,
}: Pick<RoomState, "messages" | "drafts" | "waiting" | "running">) {
  const all = [...messages, ...drafts];
  const byId = new Map(all.map((message) => [message.id, message]));
  const queue = (["now", "next", "later"] as const).flatMap((priority) =>
    waiting.filter((entry) => entry.priority === priority).map((entry) => entry.messageId),
  );
  const answered = all.map(({ id, roundId }) => (roundId === id ? null : roundId));
  const moved = new Set([...answered, running, ...queue]);
  const order = all.flatMap(({ id, roundId }) => (moved.has(id) ? [] : [roundId, id]));
  const pick = (ids: (string | null)[]) =>
    [...new Set(ids)].flatMap((id) => byId.get(id ?? "") ?? []);
  return { said: pick([...order, running]), queued: pick(queue) };
}

export function upsert<T extends { id: string }>(list: T[], item: T): T[] {
  const index = list.findLastIndex((each) => each.id === item.id);
  return index < 0 ? [...list, item] : list.with(index, item);
}

const without = <T extends { id: string }>(list: T[], id: string) =>
  list.filter((each) => each.id !== id);

const served = (state: RoomState, id: string) =>
  state.waiting.filter((entry) => entry.messageId !== id);

function redraft(state: RoomState, id: string, change: (draft: Message) => Partial<Message>) {
  const drafts = state.drafts.map((draft) =>
    draft.id === id ? { ...draft, ...change(draft) } : draft,
  );
  return { ...state, drafts };
}

function emptyDraft(start: Extract<RoomEvent, { type: "agent_start" }>["data"]): Message {
  return {
    id: start.messageId,
    role: "agent",
    text: "",
    author: start.agentName,
    avatar: start.agentAvatar,
    color: start.agentColor,
    agentId: start.agentId,
    roundId: start.roundId,
    createdAt: Date.now(),
    steps: [],
    actions: [],
    files: [],
    interrupted: false,
    personId: null,
    clientId: null,
    replyTo: null,
    quote: null,
    selection: null,
    mode: null,
    discussion: null,
    artifactId: null,
    offer: null,
    error: null,
  };
}
