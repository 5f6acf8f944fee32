import { type LucideIcon, Swords } from "lucide-react";
import { useDebate } from "../chat/useDebate";
import { Button, EmptyState } from "../ui";
import { useToChat } from "./useToChat";

/** An empty view, and the quickest way to fill it. */
export function Nothing(props: { icon: LucideIcon; title: string; text: string }) {
  const debate = useDebate();
  const toChat = useToChat();
  const start = () => {
    toChat();
    void debate.start();
  };
  return (
    <EmptyState {...props}>
      {debate.possible && (
        <Button variant="primary" icon={Swords} onClick={start}>
          {debate.label}
        </Button>
      )}
    </EmptyState>
  );
}
