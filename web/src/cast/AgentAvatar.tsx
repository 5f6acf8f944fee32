import type { Persona } from "../api/types";
import { Avatar } from "../ui";

export function AgentAvatar({ agent, size }: { agent: Persona; size?: number }) {
  return <Avatar name={agent.name} emoji={agent.avatar} color={agent.color} size={size} />;
}
