import { Markdown } from "../markdown/Markdown";

export interface Turn {
  author: string;
  text: string;
  /** The learner said it. */
  own: boolean;
}

/** A learner's exchange with the cast, to read back. */
export function Turns({ turns }: { turns: Turn[] }) {
  const numbered = turns.map((turn, number) => ({ ...turn, number }));
  return (
    <ol className="stack tight">
      {numbered.map(({ author, text, own, number }) => (
        <li key={number} className="class-turn" data-own={own}>
          <strong className="small">{author}</strong>
          <Markdown text={text} />
        </li>
      ))}
    </ol>
  );
}
